import { createInterface } from "node:readline";
import type { PruneResult } from "../../api/index.ts";
import { countOf, formatBytes } from "../../base/wording.ts";
import type { Command } from "../command.ts";
import { paragraphs, table } from "../layout.ts";

export const command: Command<"prune"> = {
  examples: ["gpuenv prune --dry-run", "gpuenv prune", "gpuenv prune --all"],
  async execute(gpuenv, flags) {
    const asks = flags.all && !flags.dryRun && !flags.yes && process.stdin.isTTY;
    const all = asks ? await agreesToLose((await gpuenv.prune({ dryRun: true })).homes) : flags.all;
    const json = await gpuenv.prune({ ...flags, all });
    const rows = json.shelves
      .filter(({ entries }) => entries > 0)
      .map(({ shelf, bytes, holds, kept, inUse }) => [
        shelf,
        formatBytes(bytes),
        holds,
        kept ? "kept (--all removes)" : inUse > 0 ? `${inUse} in use` : "",
      ]);
    const freeable = json.shelves.reduce((sum, { bytes, kept }) => sum + (kept ? 0 : bytes), 0);
    const result = flags.dryRun
      ? `prune would free up to ${formatBytes(freeable)}`
      : `freed ${formatBytes(json.freedBytes)}`;
    const usage = [`${json.store}: ${formatBytes(json.bytes)}`, table(rows, "  "), result].filter(Boolean).join("\n");
    return { json, text: paragraphs(usage, flags.dryRun && json.homes.length > 0 && homesText(json.homes)) };
  },
};

const owners = { user: "work outside projects", project: "a project", earlier: "an earlier gpuenv" };

function homesText(homes: PruneResult["homes"]): string {
  const rows = homes.flatMap(({ kind, project, path, bytes }) => [
    [formatBytes(bytes), `of ${project === undefined ? owners[kind] : JSON.stringify(project)}`],
    ["", `in ${path}`],
  ]);
  return `Homes:\n${table(rows, "  ")}`;
}

/** Anything but yes, the end of the input too, is no. */
async function agreesToLose(homes: PruneResult["homes"]): Promise<boolean> {
  const free = homes.filter(({ inUse }) => !inUse);
  if (free.length === 0) return true;
  process.stderr.write(`${homesText(free)}\nRemove ${countOf(free.length, "home")} for good, with the cache? [y/N] `);
  for await (const answer of createInterface({ input: process.stdin, terminal: false }))
    return /^y(es)?$/i.test(answer.trim());
  return false;
}
