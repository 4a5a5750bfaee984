import { chmodSync, lstatSync, readdirSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../base/errors.ts";

/** Removes a file or folder, also one in which a program has left read-only folders. */
export function removeTree(path: string): void {
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  // Node.js 24's rmSync takes a dangling link for nothing, and leaves it.
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    unlinkSync(path);
    return;
  }
  try {
    remove();
  } catch (error) {
    if (systemCode(error) !== "EACCES") throw error;
    makeFoldersWritable(path);
    remove();
  }
}

function makeFoldersWritable(path: string): void {
  if (!lstatSync(path).isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) makeFoldersWritable(join(path, name));
}
