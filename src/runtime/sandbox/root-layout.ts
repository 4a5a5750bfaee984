import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** Something that is mounted over the image. */
export interface Overlay {
  target: string;
  isFolder: boolean;
  /** Bubblewrap's option, less the target. */
  option: string[];
}

/**
 * Bubblewrap's options for a read-only image with overlays at any path. A mount point cannot be made in a read-only
 * folder, so a folder that lacks one is made anew in memory and its entries are mounted into it one by one.
 */
export function layOutRoot(root: string, overlays: Overlay[]): string[] {
  const resolved = overlays.map((overlay) => ({ ...overlay, target: followLinks(root, overlay.target) }));
  const targets = new Set(resolved.map(({ target }) => target));
  const remade = new Set(["/"]);
  for (const { target, isFolder } of resolved) {
    const above = foldersAbove(target);
    if (above.some((folder) => targets.has(folder))) continue;
    if (entryAt(root, target)?.isDirectory() === isFolder) continue;
    for (const folder of above) remade.add(folder);
  }

  const mountEntries = (folder: string): string[] =>
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (targets.has(path)) return [];
      if (entry.isSymbolicLink()) return ["--symlink", readlinkSync(join(root, path)), path];
      if (entry.isDirectory() && remade.has(path)) return ["--dir", path, ...mountEntries(path)];
      // A mount costs bubblewrap far more than a folder does.
      if (entry.isDirectory() && readdirSync(join(root, path)).length === 0) return ["--dir", path];
      return ["--ro-bind", join(root, path), path];
    });
  const outerFirst = resolved.sort((a, b) => a.target.length - b.target.length);
  return [
    ...mountEntries("/"),
    ...outerFirst.flatMap(({ option, target }) => [...option, target]),
    "--remount-ro",
    "/",
  ];
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === "/" ? [] : [parent, ...foldersAbove(parent)];
}

function entryAt(root: string, path: string): ReturnType<typeof lstatSync> {
  try {
    return lstatSync(join(root, path), { throwIfNoEntry: false });
  } catch {
    // Below a file. Bubblewrap says so in its own words.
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
