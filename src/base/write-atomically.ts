import { createWriteStream, lstatSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Refusal } from "./errors.ts";
import { isOwnerTag, ownerIsGone, ownerTag } from "./process-owner.ts";

type Content = string | Readable;

export const streamOf = (content: Content): Readable =>
  typeof content === "string" ? Readable.from([content]) : content;

/** Refuses now, before any long work, a path that `writeOutputFile` could not write. */
export function checkWritablePath(file: string): void {
  const problem = statSync(file, { throwIfNoEntry: false })?.isDirectory()
    ? "it is a folder"
    : !statSync(dirname(resolve(file)), { throwIfNoEntry: false })?.isDirectory() && "its folder does not exist";
  if (problem)
    throw new Refusal("bad-path", `cannot write ${file}: ${problem}`, { hint: "name a file in an existing folder" });
}

/** Writes to a path that the user chose, and so through a link, or into a device or a pipe. */
export async function writeOutputFile(path: string, content: Content, signal?: AbortSignal): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return pipeline(streamOf(content), createWriteStream(path), { signal });
  return writeAtomically(existing ? realpathSync(path) : path, content, signal);
}

/** The file is always either the old one or the whole new one. A link in its place is replaced, never followed. */
export async function writeAtomically(file: string, content: Content, signal?: AbortSignal): Promise<void> {
  const existing = lstatSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory()) checkWritablePath(file);
  removeAbandonedDrafts(file);
  const draft = join(dirname(file), draftPrefix(file) + ownerTag());
  const mode = existing?.isFile() ? existing.mode : undefined;
  try {
    await pipeline(streamOf(content), createWriteStream(draft, { flags: "wx", flush: true, mode }), { signal });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

const draftPrefix = (file: string): string => `.${basename(file)}.gpuenv-`;

/** SIGKILL leaves a draft behind. */
export function removeAbandonedDrafts(file: string): void {
  const prefix = draftPrefix(file);
  for (const name of readdirSync(dirname(file)).filter((entry) => entry.startsWith(prefix))) {
    const [draft, tag] = [join(dirname(file), name), name.slice(prefix.length)];
    const stats = lstatSync(draft, { throwIfNoEntry: false });
    if (stats?.isFile() && isOwnerTag(tag) && ownerIsGone(tag, stats.mtimeMs)) rmSync(draft, { force: true });
  }
}
