import { lstatSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { isOwnerTag, ownerIsGone, ownerTag } from "../base/process-owner.ts";
import { namesIn } from "./folder-contents.ts";

// Each process works in a folder named after itself, so that any other can tell when it has been abandoned.

export function createWorkspace(parent: string): string {
  return mkdtempSync(join(parent, `${ownerTag()}-`));
}

/** Whatever else lies in `parent` is not gpuenv's. */
export function listWorkspaces(parent: string): { folder: string; abandoned: boolean }[] {
  return namesIn(parent).flatMap((name) => {
    const tag = /^(.*)-[A-Za-z0-9]{6}$/.exec(name)?.[1] ?? "";
    const folder = join(parent, name);
    const stats = isOwnerTag(tag) ? lstatSync(folder, { throwIfNoEntry: false }) : undefined;
    return stats?.isDirectory() ? [{ folder, abandoned: ownerIsGone(tag, stats.mtimeMs) }] : [];
  });
}
