import * as z from "zod";
import { gpuenvVersion } from "../base/installation.ts";
import { jsonOf } from "../base/json-of.ts";
import { readDocument } from "../base/read-document.ts";
import { formatVersion } from "../catalog/fields.ts";
import type { Lock } from "./lock.ts";
import { lock } from "./lock-schema.ts";

const lockFile = z.object({
  version: formatVersion,
  /** The gpuenv that wrote it. Another one may make another image from the same packages. */
  gpuenv: z.string().max(64),
  environments: z.array(lock).min(1),
});
export type LockFile = z.infer<typeof lockFile>;

export function readLockFile(file: string): Promise<LockFile> {
  return readDocument(file, {
    schema: lockFile,
    errorCode: "invalid-lock",
    maxBytes: 4 * 1024 * 1024,
    hint: "restore the file from version control, or remove it and run gpuenv lock",
    // JSON is YAML too, so for a mistake the YAML parser names the line.
    shortcut: jsonOf,
  });
}

/** JSON with one line for each locked file, so that a diff shows what changed. */
export function formatLockFile(environments: Lock[]): string {
  const content = lockFile.parse({ version: 1, gpuenv: gpuenvVersion, environments });
  const text = JSON.stringify(content, null, 2);
  return `${text.replace(/\{[^{}]*"sha256"[^{}]*\}/g, (file) => file.replace(/\n\s*/g, " "))}\n`;
}
