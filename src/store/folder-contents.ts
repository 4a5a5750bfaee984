import { readdirSync } from "node:fs";
import { systemCode } from "../base/errors.ts";

export function namesIn(folder: string): string[] {
  return unlessGone(() => readdirSync(folder), []);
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
