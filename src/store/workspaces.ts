import { mkdtempSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ownerIsGone, ownerTag } from "../base/process-owner.ts";

// Each process works in a folder named after itself, so that any other can tell when it has been abandoned.

export function createWorkspace(parent: string): string {
  return mkdtempSync(join(parent, `${ownerTag()}-`));
}

export function listWorkspaces(parent: string): { folder: string; abandoned: boolean }[] {
  return readdirSync(parent).flatMap((name) => {
    const folder = join(parent, name);
    const stats = statSync(folder, { throwIfNoEntry: false });
    return stats ? [{ folder, abandoned: ownerIsGone(name, stats.mtimeMs) }] : [];
  });
}
