import { readFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, unlessGone } from "./folder-contents.ts";
import { leasesFile, type Section } from "./store.ts";
import { listWorkspaces } from "./workspaces.ts";

const hashKey = /^[0-9a-f]{64}(\.[a-z]+)?$/;

/** gpuenv 0.1.0 had a home for each card, stack and set of extras. */
export const earlierHomeKey = /^gfx[0-9a-f]{3,4}-[a-z0-9][a-z0-9.-]*-[0-9a-f]{12}$/;

/** The entries that gpuenv made. The store may lie among the user's own files, which are told apart by their names. */
export function ownKeys(root: string, section: Section): string[] {
  const isOwn = (name: string): boolean => hashKey.test(name) || (section === "homes" && earlierHomeKey.test(name));
  return namesIn(join(root, section)).filter(isOwn);
}

/** What running processes hold, as `section/key`. */
export function leasedEntries(root: string): Set<string> {
  const living = listWorkspaces(join(root, "work")).filter(({ abandoned }) => !abandoned);
  return new Set(
    living.flatMap(({ folder }) => unlessGone(() => readFileSync(join(folder, leasesFile), "utf8").split("\n"), [])),
  );
}
