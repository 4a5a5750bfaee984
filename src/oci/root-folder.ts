import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { keyOf } from "../base/digest.ts";
import type { Store } from "../store/store.ts";
import { fileTime } from "./file-time.ts";
import type { Image } from "./image.ts";
import type { TreeWriter } from "./tree-writer.ts";

/** Looking at every file would be a fifth of a warm `run`, which makes do with the libraries and the named programs. */
export type Scrutiny = "all files" | { programs: string[] };

/** The image, unpacked in the store. Images with the same layers share it, so mount it read-only. */
export function rootFolder(
  store: Store,
  { layers }: Pick<Image, "layers">,
  scrutiny: Scrutiny = "all files",
): Promise<string> {
  return obtainTree(store, keyOf(layers.map(({ digest }) => digest)), scrutiny, async (root) =>
    (await import("./unpack-layers.ts")).unpackLayers(layers, root, store.scope.signal),
  );
}

/** A root folder in the store, which `fill` makes where it is missing or damaged. */
export async function obtainTree(
  store: Store,
  key: string,
  scrutiny: Scrutiny,
  fill: (root: string) => Promise<TreeWriter>,
): Promise<string> {
  const entry = await store.obtain("roots", key, {
    isWhole: (path) => isWhole(path, scrutiny),
    make: async (draft) => {
      mkdirSync(draft);
      const { entries } = await fill(join(draft, "root"));
      const files = [...entries].flatMap(([path, size]) => (typeof size === "number" ? [`${size} ${path}\0`] : []));
      writeFileSync(join(draft, "files"), `${files.join("")}${endMark}`);
    },
  });
  return join(entry, "root");
}

const endMark = "end";

/** No file has been removed or written to since it was unpacked. */
function isWhole(entry: string, scrutiny: Scrutiny): boolean {
  try {
    const list = readFileSync(join(entry, "files"), "utf8");
    if (!list.endsWith(`\0${endMark}`)) return false;
    return [...list.matchAll(linesFor(scrutiny))].every(([, expectedSize, path]) => {
      const { size, mtimeMs } = lstatSync(`${entry}/root/${path}`);
      return size === Number(expectedSize) && mtimeMs === fileTime * 1000;
    });
  } catch {
    return false;
  }
}

/** Picks the size and the path from lines of the list of files. */
function linesFor(scrutiny: Scrutiny): RegExp {
  if (scrutiny === "all files") return /(\d+) ([^\0]+)\0/g;
  const programs = scrutiny.programs.map((name) => name.replace(/\W/g, ".")).join("|");
  return new RegExp(`(?<=^|\0)(\\d+) (usr/(?:bin/(?:${programs})|(?:local/bin|lib/x86_64-linux-gnu)/[^/\0]+))\0`, "g");
}
