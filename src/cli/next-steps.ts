import { basename, relative } from "node:path";
import * as z from "zod";
import type { Context } from "../api/context.ts";
import { shellWord } from "../base/wording.ts";
import type { Plan } from "../plan/plan.ts";
import type { Report } from "../verify/report.ts";
import { environmentFlags } from "./flags.ts";
import { table } from "./layout.ts";

/** What starts gpuenv from the current folder: in a clone, or under npx, it is not on the PATH. */
export function invokedAs({ cwd, settings }: Context): string {
  const script = process.argv[1] ?? "gpuenv";
  if (basename(script) === "gpuenv" && settings.env.npm_command !== "exec" && !script.includes("node_modules"))
    return "gpuenv";
  const path = relative(cwd, script);
  return shellWord(path.startsWith("..") ? script : `./${path}`);
}

const repeatable = environmentFlags.extend({ volume: z.array(z.string()).default([]) });

/** The flags that give the same environment again. */
function repeatedFlags(flags: unknown): string[] {
  const { gpu, stack, with: apps, need, package: packages, runtime, force, volume } = repeatable.parse(flags);
  const valued = { gpu, stack, with: apps?.join(), need: need?.join(), package: packages?.join(), runtime };
  return [
    ...Object.entries(valued).flatMap(([name, value]) => (value ? [`--${name}`, shellWord(value)] : [])),
    ...volume.flatMap((mount) => ["--volume", shellWord(mount)]),
    ...(force ? ["--force"] : []),
  ];
}

export function nextSteps(context: Context, flags: unknown, plan: Plan, { evidence }: Report): string {
  const line = (command: string, ...rest: string[]): string =>
    [invokedAs(context), command, ...repeatedFlags(flags), ...rest].join(" ");
  const lister = plan.stack.api === "opencl" ? "clinfo -l" : "vulkaninfo --summary";
  const steps = evidence.includes("hardware")
    ? [
        [line("shell"), "# a shell with the card and this folder"],
        [line("run", "--", lister), "# one command"],
        [line("verify", "--report"), "# a report to send us"],
      ]
    : [
        [line("run", "--on", evidence.includes("cpu") ? "cpu" : "simulated", "--", lister), "# one command"],
        [line("shell"), "# a shell with this folder"],
        [line("up"), "# on the machine with the card"],
      ];
  return `Next:\n${table(steps, "  ")}`;
}
