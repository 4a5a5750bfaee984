import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Failure, messageOf, Refusal, systemCode } from "../base/errors.ts";
import { exclusively } from "../base/mutex.ts";
import { listOf } from "../base/wording.ts";
import { compareOutput, type FileComparison, type OwnFiles } from "./compare-output.ts";
import type { GeneratedFile } from "./kind.ts";
import { attributesFor } from "./line-endings.ts";
import { type Found, inspect, removeFile, writeFiles } from "./output-folder.ts";
import { recordName } from "./output-record.ts";

export interface Output {
  kind: string;
  /** An absolute path. It may be a link, and need not exist. */
  folder: string;
  files: GeneratedFile[];
  /** Which of the files on record gpuenv can have written. */
  isOwn: OwnFiles;
}

/** How the folder differs from the files. Nothing is written. */
export function checkOutput({ kind, folder, files, isOwn }: Output): FileComparison[] {
  const real = realFolder(folder);
  const look = (path: string): Found => inspect(real, path);
  return explaining(folder, () => compareOutput(kind, [...files, ...attributesFor(files, look)], look, isOwn));
}

/** Brings the folder up to date, or changes nothing. Returns how each file stood before. */
export function writeOutput(output: Output, overwrite: boolean): Promise<FileComparison[]> {
  const real = realFolder(output.folder);
  // Kinds that share the folder share its record.
  return exclusively(`generate ${real}`, async () => {
    const comparisons = checkOutput(output);
    refuseLosses(output.folder, comparisons, overwrite);
    const changed = comparisons.flatMap(({ state, wanted }) => (wanted && state !== "current" ? [wanted] : []));
    explaining(output.folder, () => {
      writeFiles(real, changed);
      for (const { path, state } of comparisons) if (state === "obsolete") removeFile(real, path);
    });
    return comparisons;
  });
}

function refuseLosses(folder: string, comparisons: FileComparison[], overwrite: boolean): void {
  const blocked = comparisons.find(({ state }) => state === "blocked");
  if (blocked) {
    throw new Refusal("output-blocked", `nothing was written to ${folder}: ${blocked.problem}`, {
      hint: "move it away or choose another --out; gpuenv follows no link there and replaces no folder",
    });
  }
  const losses = comparisons.filter(({ state }) => state === "edited" || state === "foreign");
  if (overwrite || losses.length === 0) return;
  throw new Refusal("would-overwrite", `nothing was written to ${folder}: ${listOf(losses.map(lossOf), "and")}`, {
    hint: `pass --overwrite to replace ${losses.length === 1 ? "it" : "them"}, or choose another --out`,
  });
}

function lossOf({ path, state }: FileComparison): string {
  if (path === recordName) return `${path} is damaged or comes from a later gpuenv`;
  return state === "edited" ? `${path} has been edited` : `${path} is not on record as gpuenv's`;
}

/** The folder with the links in its path resolved, as far as it exists. */
function realFolder(folder: string): string {
  if (!existsSync(folder)) return join(realFolder(dirname(folder)), basename(folder));
  if (statSync(folder).isDirectory()) return realpathSync(folder);
  throw new Refusal("output-blocked", `${folder} is not a folder`, { hint: "give --out a folder, or a new name" });
}

function explaining<T>(folder: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (!systemCode(cause)) throw cause;
    throw new Failure("output-failed", `cannot use ${folder}: ${messageOf(cause)}`, {
      hint: "check that the folder is yours to write and that its disk has room, or choose another --out",
      cause,
    });
  }
}
