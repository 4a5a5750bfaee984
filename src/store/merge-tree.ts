import { constants, type Stats } from "node:fs";
import { chmod, copyFile, link, lstat, mkdir, readdir, readlink, rename, symlink, utimes } from "node:fs/promises";
import { join } from "node:path";
import { systemCode } from "../base/errors.ts";
import type { Store } from "./store.ts";

/** Files this large are models, which programs replace and do not edit. A second name for one costs no space. */
const largeBytes = 64 * 1024 * 1024;

/**
 * Gives the folder `to`, in the store, all that `from` has and it lacks. No link is followed on either side.
 * Returns the paths in `from` that stay behind, because `to` has another file there or they cannot be read.
 */
export async function mergeTree(store: Store, from: string, to: string): Promise<string[]> {
  store.scope.signal.throwIfAborted();
  try {
    const [source, target] = [await lstat(from), await lstat(to).catch(() => undefined)];
    if (target && !(source.isDirectory() && target.isDirectory())) return isCopy(source, target) ? [] : [from];
    if (source.isSymbolicLink()) await symlink(await readlink(from), to);
    if (source.isFile()) await copyWhole(from, source, store.scratchPath(), to);
    if (!source.isDirectory()) return [];

    const names = await readdir(from);
    if (!target) await mkdir(to, { mode: 0o700 });
    const left: string[] = [];
    for (const name of names) left.push(...(await mergeTree(store, join(from, name), join(to, name))));
    if (!target) await chmod(to, source.mode & 0o777);
    return left;
  } catch (error) {
    // Node.js cannot name a file whose name is not UTF-8, and so finds none.
    if (["EACCES", "EPERM", "ENOENT"].includes(systemCode(error) ?? "")) return [from];
    throw error;
  }
}

function isCopy(source: Stats, target: Stats): boolean {
  const isSameAge = Math.abs(source.mtimeMs - target.mtimeMs) < 1;
  return source.size === target.size && (isSameAge || (source.isSymbolicLink() && target.isSymbolicLink()));
}

async function copyWhole(from: string, stats: Stats, draft: string, to: string): Promise<void> {
  const copy = async (): Promise<void> => {
    await copyFile(from, draft, constants.COPYFILE_FICLONE);
    await utimes(draft, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  };
  await (stats.size < largeBytes ? copy() : link(from, draft).catch(copy));
  await rename(draft, to);
}
