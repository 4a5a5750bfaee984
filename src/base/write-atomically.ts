import { createWriteStream, readdirSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Refusal } from "./errors.ts";
import { ownerIsGone, ownerTag } from "./process-owner.ts";

/** Refuses now, before any long work, a path that `writeAtomically` could not write. */
export function checkWritablePath(file: string): void {
  const problem = statSync(file, { throwIfNoEntry: false })?.isDirectory()
    ? "it is a folder"
    : !statSync(dirname(resolve(file)), { throwIfNoEntry: false })?.isDirectory() && "its folder does not exist";
  if (problem)
    throw new Refusal("bad-path", `cannot write ${file}: ${problem}`, { hint: "name a file in an existing folder" });
}

/** Writes a file that the user asked for, so that it is always either the old one or the whole new one. */
export async function writeAtomically(path: string, content: string | Readable, signal?: AbortSignal): Promise<void> {
  const source = typeof content === "string" ? Readable.from([content]) : content;
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe, such as /dev/stdout, must not be replaced.
  if (existing && !existing.isFile()) return pipeline(source, createWriteStream(path), { signal });

  const file = existing ? realpathSync(path) : path;
  removeAbandonedDrafts(file);
  const draft = join(dirname(file), draftPrefix(file) + ownerTag());
  try {
    await pipeline(source, createWriteStream(draft, { flags: "wx", flush: true, mode: existing?.mode }), { signal });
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
    const draft = join(dirname(file), name);
    const modified = statSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (ownerIsGone(name.slice(prefix.length), modified)) rmSync(draft, { force: true });
  }
}
