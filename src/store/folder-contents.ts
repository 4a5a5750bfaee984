import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../base/errors.ts";

export function namesIn(folder: string): string[] {
  return unlessGone(() => readdirSync(folder), []);
}

export function bytesAt(path: string): number {
  return unlessGone(() => {
    const stats = lstatSync(path);
    return stats.isDirectory() ? namesIn(path).reduce((sum, name) => sum + bytesAt(join(path, name)), 0) : stats.size;
  }, 0);
}

/** Other processes come and go, and a program may have left a folder in its home that we cannot read. */
export function unlessGone<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EACCES"].includes(systemCode(error) ?? "")) return otherwise;
    throw error;
  }
}
