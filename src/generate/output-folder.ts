import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import type { GeneratedFile } from "./kind.ts";

export type Found =
  | { type: "nothing" }
  | { type: "file"; bytes: Buffer; executable: boolean }
  /** A link or a special file: it can be replaced, and is never opened. */
  | { type: "special" }
  /** Writing here would follow a link or destroy a folder. */
  | { type: "obstacle"; problem: string };

/** What lies at `path` below `folder`. No link below `folder` is followed. */
export function inspect(folder: string, path: string): Found {
  for (const parent of parentsOf(path).reverse()) {
    const stats = lstatSync(join(folder, parent), { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return { type: "obstacle", problem: `${parent} is a link` };
    if (stats && !stats.isDirectory()) return { type: "obstacle", problem: `${parent} is not a folder` };
  }
  const file = join(folder, path);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return { type: "nothing" };
  if (stats.isDirectory()) return { type: "obstacle", problem: `${path} is a folder` };
  if (!stats.isFile()) return { type: "special" };
  return { type: "file", bytes: readFileSync(file), executable: (stats.mode & 0o100) !== 0 };
}

/** Writes every file beside its place before it moves any, so that a full disk leaves the old set whole. */
export function writeFiles(folder: string, files: GeneratedFile[]): void {
  const staged: { temporary: string; target: string }[] = [];
  try {
    for (const { path, bytes, executable } of files) {
      const target = join(folder, path);
      // A fixed name, so that the next run clears what a killed one left.
      const temporary = join(dirname(target), `.${basename(target)}.gpuenv-new`);
      mkdirSync(dirname(target), { recursive: true });
      if (lstatSync(temporary, { throwIfNoEntry: false })) unlinkSync(temporary);
      staged.push({ temporary, target });
      writeFileSync(temporary, bytes, { flag: "wx", mode: executable ? 0o777 : 0o666, flush: true });
    }
    for (const { temporary, target } of staged) renameSync(temporary, target);
  } finally {
    for (const { temporary } of staged) rmSync(temporary, { force: true });
  }
}

/** Removes a file, and the folders that this leaves empty. */
export function removeFile(folder: string, path: string): void {
  rmSync(join(folder, path));
  for (const parent of parentsOf(path)) {
    if (readdirSync(join(folder, parent)).length > 0) return;
    rmdirSync(join(folder, parent));
  }
}

/** Nearest first. */
function parentsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === "." ? [] : [parent, ...parentsOf(parent)];
}
