import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** Something that is mounted over the image. */
export interface Overlay {
  target: string;
  isFolder: boolean;
}

/** A part of the image: a new `folder` or `link`, or a `file` or whole `tree` that is mounted. */
export interface RootEntry {
  kind: "folder" | "link" | "file" | "tree";
  path: string;
  link?: string;
}

/**
 * Lays out a read-only image with overlays at any path. A mount point cannot be made in a read-only folder, so a folder
 * that lacks one is made anew and its entries are mounted into it one by one. The overlays come back outer ones first,
 * with no links in their targets.
 */
export function layOutRoot<T extends Overlay>(root: string, overlays: T[]): { entries: RootEntry[]; overlays: T[] } {
  const resolved = overlays.map((overlay) => ({ ...overlay, target: followLinks(root, overlay.target) }));
  const targets = new Set(resolved.map(({ target }) => target));
  const remade = new Set(["/"]);
  for (const { target, isFolder } of resolved) {
    const above = foldersAbove(target);
    if (above.some((folder) => targets.has(folder))) continue;
    if (entryAt(root, target)?.isDirectory() === isFolder) continue;
    for (const folder of above) remade.add(folder);
  }

  const entriesIn = (folder: string): RootEntry[] =>
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry): RootEntry[] => {
      const path = join(folder, entry.name);
      if (targets.has(path)) return [];
      if (entry.isSymbolicLink()) return [{ kind: "link", path, link: readlinkSync(join(root, path)) }];
      if (!entry.isDirectory()) return [{ kind: "file", path }];
      if (remade.has(path)) return [{ kind: "folder", path }, ...entriesIn(path)];
      // A mount costs far more than a folder does.
      return [{ kind: readdirSync(join(root, path)).length === 0 ? "folder" : "tree", path }];
    });
  return { entries: entriesIn("/"), overlays: resolved.sort((a, b) => a.target.length - b.target.length) };
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === "/" ? [] : [parent, ...foldersAbove(parent)];
}

function entryAt(root: string, path: string): ReturnType<typeof lstatSync> {
  try {
    return lstatSync(join(root, path), { throwIfNoEntry: false });
  } catch {
    // Below a file. The runtime says so in its own words.
    return undefined;
  }
}

/** Where a path leads inside the image: /lib/x is /usr/lib/x. */
function followLinks(root: string, path: string, linksLeft = 40): string {
  if (path === "/") return path;
  const parent = followLinks(root, dirname(path), linksLeft);
  const here = join(parent, path.slice(dirname(path).length));
  if (linksLeft === 0 || !entryAt(root, here)?.isSymbolicLink()) return here;
  return followLinks(root, resolve(parent, readlinkSync(join(root, here))), linksLeft - 1);
}
