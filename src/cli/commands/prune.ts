import { createInterface } from "node:readline";
import type { PruneResult } from "../../api/index.ts";
import { countOf, formatBytes } from "../../base/wording.ts";
import type { Command } from "../command.ts";
import { paragraphs, table } from "../layout.ts";

export const command: Command<"prune"> = {
  examples: [
    "gpuenv prune --dry-run",
    "gpuenv prune --older-than 30d",
    "gpuenv prune --keep 5G --engine",
    "gpuenv prune --all",
  ],
  async execute(gpuenv, flags) {
    const asks =
      flags.all && (flags.olderThan ?? flags.keep) === undefined && !flags.dryRun && !flags.yes && process.stdin.isTTY;
    const all = asks ? await agreesToLose((await gpuenv.prune({ dryRun: true })).homes) : flags.all;
    const json = await gpuenv.prune({ ...flags, all });
    const rows = json.shelves
      .filter(({ entries, bytes }) => entries > 0 && bytes > 0)
      .map(({ shelf, bytes, holds, kept, inUse }) => [
        shelf,
        formatBytes(bytes),
        holds,
        kept ? "kept (--all removes)" : inUse > 0 ? `${inUse} in use` : "",
      ]);
    const result = flags.dryRun
      ? `prune would free up to ${formatBytes(json.freeableBytes)}`
      : `freed ${formatBytes(json.freedBytes)}`;
    const usage = [`${json.store}: ${formatBytes(json.bytes)}`, table(rows, "  "), result].filter(Boolean).join("\n");
    return {
      json,
      text: paragraphs(
        json.environments.length > 0 && environmentsText(json.environments, flags.dryRun),
        json.engine && engineText(json.engine),
        usage,
        flags.dryRun && json.homes.length > 0 && homesText(json.homes),
      ),
    };
  },
};

function environmentsText(environments: PruneResult["environments"], dryRun?: boolean): string {
  const rows = environments.map(({ name, size, lastUsed, projects, kept }) => [
    name,
    formatBytes(size),
    `used ${ageOf(lastUsed)}`,
    kept ? "kept" : dryRun ? "would be removed" : "removed",
    projects.map((folder) => `for ${JSON.stringify(folder)}`).join(", "),
  ]);
  return `Environments, which share files:\n${table(rows, "  ")}`;
}

function ageOf(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${countOf(minutes, "minute")} ago`;
  return `${minutes < 1440 ? countOf(Math.floor(minutes / 60), "hour") : countOf(Math.floor(minutes / 1440), "day")} ago`;
}

function engineText({ name, images }: NonNullable<PruneResult["engine"]>): string {
  const rows = images.map(({ id, names, size, fate }) => [
    names.join(", ") || id.slice(0, 19),
    formatBytes(size),
    fate,
  ]);
  return rows.length > 0 ? `Images in ${name}:\n${table(rows, "  ")}` : `${name} has no images of gpuenv's`;
}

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
