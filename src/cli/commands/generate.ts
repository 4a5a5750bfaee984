import type { GenerateResult } from "../../api/index.ts";
import { kinds, kindsTaking } from "../../generate/kind-table.ts";
import type { Command } from "../command.ts";
import { paragraphs, table } from "../layout.ts";

export const command: Command<"generate"> = {
  examples: [
    "gpuenv generate nixos --gpu rx580 --out /etc/nixos/gpuenv",
    "gpuenv generate flake --gpu vega64 --stack rocm --need hip --out gpu",
    "gpuenv generate nixos --gpu rx580 --out /etc/nixos/gpuenv --check",
    "gpuenv generate systemd --task serve --out ~/.config/systemd/user",
  ],
  declare(generate) {
    const rows = Object.entries(kinds).map(([name, { summary }]) => [name, summary]);
    generate.argument("<kind>", "what to write").addHelpText("after", `\nKinds:\n${table(rows, "  ")}`);
    for (const option of generate.options) {
      const takers = kindsTaking(option.attributeName());
      if (takers.length > 0) option.description = `${takers.join(", ")}: ${option.description}`;
    }
  },
  async execute(gpuenv, flags, [kind = ""]) {
    const json = await gpuenv.generate({ ...flags, kind });
    return { json, text: flags.check ? checkedText(json) : writtenText(json) };
  },
};

type File = GenerateResult["files"][number];

const driftWords: Record<File["state"], string> = {
  current: "up to date",
  missing: "missing",
  outdated: "out of date",
  edited: "edited",
  foreign: "not gpuenv's",
  blocked: "blocked",
  obsolete: "no longer needed",
  released: "edited, no longer needed",
};

const actionWords: Partial<Record<File["state"], string>> = {
  missing: "wrote",
  outdated: "updated",
  edited: "overwrote",
  foreign: "overwrote",
  obsolete: "removed",
};

const maxRowsOfFolder = 3;

function checkedText({ ok, out, files }: GenerateResult): string {
  if (ok) return `${out} is up to date`;
  const drifted = files.filter(({ state }) => state !== "current");
  const needsOverwrite = drifted.some(({ state }) => state === "edited" || state === "foreign");
  return [
    `${out} differs from what gpuenv generates:`,
    fileTable(drifted, ({ state, problem }) => (problem ? `blocked: ${problem}` : driftWords[state])),
    `To update it, run the same command ${needsOverwrite ? "with --overwrite in place of" : "without"} --check.`,
  ].join("\n");
}

function writtenText({ out, files, nextSteps }: GenerateResult): string {
  const changed = files.filter(({ state }) => actionWords[state]);
  return paragraphs(
    changed.length === 0
      ? `${out} is up to date`
      : `In ${out}:\n${fileTable(changed, ({ state }) => actionWords[state] ?? state)}`,
    nextSteps.length > 0 && ["Next:", ...nextSteps].join("\n  "),
  );
}

/** One row a file, but one row for a folder in which many files fare alike. */
function fileTable(comparisons: File[], wordOf: (comparison: File) => string): string {
  const groups = new Map<string, string[][]>();
  for (const comparison of comparisons) {
    const key = JSON.stringify([wordOf(comparison), comparison.path.split("/")[0]]);
    groups.set(key, [...(groups.get(key) ?? []), [wordOf(comparison), comparison.path]]);
  }
  const rows = [...groups.values()].flatMap((group) => {
    const [word = "", path = ""] = group[0] ?? [];
    return group.length > maxRowsOfFolder ? [[word, `${path.split("/")[0]}/ (${group.length} files)`]] : group;
  });
  return table(rows, "  ");
}
