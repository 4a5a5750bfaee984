import { basename, relative } from "node:path";
import type { Options, UpResult } from "../api/index.ts";
import { shellWord } from "../base/wording.ts";
import { levels } from "../catalog/levels.ts";
import { table } from "./layout.ts";
import { givenFolders } from "./start-folder.ts";

/** What starts gpuenv again, in the same folder. */
export function invokedAs(): string {
  return [program(), ...givenFolders.flatMap((folder) => ["-C", shellWord(folder)])].join(" ");
}

/** In a clone, or under npx, gpuenv is not on the PATH. */
function program(): string {
  const script = process.argv[1] ?? "gpuenv";
  if (basename(script) === "gpuenv" && process.env.npm_command !== "exec" && !script.includes("node_modules"))
    return "gpuenv";
  const path = relative(".", script);
  return shellWord(path.startsWith("..") ? script : `./${path}`);
}

/** The flags that give the same environment again. */
function repeatedFlags(flags: Options<"up">): string[] {
  const { gpu, stack, with: apps, need, package: packages, runtime, force, trustLock, mirror, volume = [] } = flags;
  const valued = { gpu, stack, with: apps?.join(), need: need?.join(), package: packages?.join(), runtime, mirror };
  return [
    ...Object.entries(valued).flatMap(([name, value]) => (value ? [`--${name}`, shellWord(value)] : [])),
    ...(flags.pip ?? []).flatMap((requirement) => ["--pip", shellWord(requirement)]),
    ...volume.flatMap((mount) => ["--volume", shellWord(mount)]),
    ...(force ? ["--force"] : []),
    ...(trustLock ? ["--trust-lock"] : []),
  ];
}

export function nextSteps(flags: Options<"up">, { api, evidence }: UpResult): string {
  const line = (command: string, ...rest: string[]): string =>
    [invokedAs(), command, ...repeatedFlags(flags), ...rest].join(" ");
  const lister = api === "opencl" ? "clinfo -l" : "vulkaninfo --summary";
  const best = evidence.find((level) => levels[level].executes) ?? evidence[0];
  const steps =
    best && !levels[best].usesCard
      ? [
          [line("run", "--on", best, "--", lister), "# one command"],
          [line("shell"), "# a shell with this folder"],
          [line("up"), "# on the machine with the card"],
        ]
      : [
          [line("shell"), "# a shell with the card and this folder"],
          [line("run", "--", lister), "# one command"],
          [line("verify", "--report"), "# a report to send us"],
        ];
  return `Next:\n${table(steps, "  ")}`;
}
