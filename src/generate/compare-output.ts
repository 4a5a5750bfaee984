import { digestOf, hexOf } from "../base/digest.ts";
import type { FileState } from "./file-state.ts";
import type { GeneratedFile } from "./kind.ts";
import { takesCrlf, withLf } from "./line-endings.ts";
import type { Found } from "./output-folder.ts";
import { formatRecord, outputPath, parseRecord, type RecordedFile, recordName } from "./output-record.ts";

export interface FileComparison {
  path: string;
  state: FileState;
  /** What belongs there, unless it is no longer needed. */
  wanted?: GeneratedFile;
  /** Why a `blocked` file cannot be written. */
  problem?: string;
  /** The other kinds that have written this file too. */
  sharedWith: string[];
}

type Look = (path: string) => Found;
export type OwnFiles = (path: string, look: Look) => boolean;

const sha256 = (bytes: Uint8Array | string): string => hexOf(digestOf(bytes));

/** Compares a kind's files with what `look` finds in the output folder. The record comes last. */
export function compareOutput(kind: string, files: GeneratedFile[], look: Look, isOwn: OwnFiles): FileComparison[] {
  const wanted = new Map(files.map((file) => [outputPath.parse(file.path), file]));
  if (wanted.size < files.length) throw new Error(`${kind} gives two files the same path`);

  const foundRecord = look(recordName);
  const readable = foundRecord.type === "file" ? parseRecord(foundRecord.bytes.toString()) : undefined;
  const recorded = new Map(readable?.map((entry) => [entry.path, entry]));
  const othersOf = (path: string): string[] => recorded.get(path)?.kinds.filter((other) => other !== kind) ?? [];

  const comparisons: FileComparison[] = [];
  const nextRecord: RecordedFile[] = [];
  for (const [path, file] of wanted) {
    const sharedWith = othersOf(path);
    const standing = stateOf(file, look(path), recorded.get(path)?.sha256);
    if (standing.state === "outdated" && !holds(look(path), sha256(file.bytes)) && !isOwn(path, look))
      standing.state = "foreign";
    comparisons.push({ path, wanted: file, sharedWith, ...standing });
    nextRecord.push({ path, sha256: sha256(file.bytes), kinds: [...sharedWith, kind].sort() });
  }
  for (const [path, entry] of recorded) {
    if (wanted.has(path)) continue;
    if (othersOf(path).length > 0) {
      nextRecord.push({ ...entry, kinds: othersOf(path) });
      continue;
    }
    if (!isOwn(path, look)) continue;
    const found = look(path);
    if (found.type === "nothing") continue;
    comparisons.push({ path, state: holds(found, entry.sha256) ? "obsolete" : "released", sharedWith: [] });
  }

  const record = { path: recordName, bytes: formatRecord(nextRecord) };
  const ownRecord = readable && foundRecord.type === "file" ? sha256(foundRecord.bytes) : undefined;
  comparisons.push({ path: recordName, wanted: record, sharedWith: [], ...stateOf(record, foundRecord, ownRecord) });
  return comparisons;
}

function stateOf(file: GeneratedFile, found: Found, written?: string): Pick<FileComparison, "state" | "problem"> {
  if (found.type === "nothing") return { state: "missing" };
  if (found.type === "obstacle") return { state: "blocked", problem: found.problem };
  if (found.type === "special") return { state: "foreign" };
  const actual = sha256(found.bytes);
  // Some file systems mark everything executable, so only a lost mark counts.
  if (actual === sha256(file.bytes)) return { state: file.executable && !found.executable ? "outdated" : "current" };
  if (holds(found, sha256(file.bytes))) return { state: takesCrlf(file.path) ? "current" : "outdated" };
  if (written === undefined) return { state: "foreign" };
  return { state: holds(found, written) ? "outdated" : "edited" };
}

/** A file whose line endings git has converted has not been edited. */
function holds(found: Found, hash: string): boolean {
  return found.type === "file" && (sha256(found.bytes) === hash || sha256(withLf(found.bytes)) === hash);
}
