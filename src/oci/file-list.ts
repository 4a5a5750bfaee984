import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileTime } from "./file-time.ts";

// A root or a layer in the store has its files below `root`, and their sizes in `files`.

/** Looking at every file would be a fifth of a warm `run`, which makes do with the libraries and the named programs. */
export type Scrutiny = "all files" | { programs: string[] };

const endMark = "end";

export function writeFileList(entry: string, sizes: Iterable<[path: string, size: number | string]>): void {
  const files = [...sizes].flatMap(([path, size]) => (typeof size === "number" ? [`${size} ${path}\0`] : []));
  writeFileSync(join(entry, "files"), `${files.join("")}${endMark}`);
}

/** No file has been removed or written to since it was unpacked. */
export function isUntouched(entry: string, scrutiny: Scrutiny = "all files"): boolean {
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
