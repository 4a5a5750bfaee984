import * as z from "zod";
import { gpuenvVersion } from "../base/installation.ts";
import { jsonOf } from "../base/json-of.ts";
import { readDocument } from "../base/read-document.ts";
import { formatVersion } from "../catalog/fields.ts";
import type { Lock } from "./lock.ts";
import { lock } from "./lock-schema.ts";

const digests = z.record(z.string().max(5000), z.string().max(64));
/** Digests of what decides an image besides its packages. They stand outside the environment, and so outside its hash. */
const recipeDigests = z.object({ parts: digests, cards: digests });
export type RecipeDigests = z.infer<typeof recipeDigests>;

const lockFile = z.object({
  version: formatVersion,
  /** The gpuenv that wrote it. Another one may make another image from the same packages. */
  gpuenv: z.string().max(64),
  environments: z.array(lock).min(1),
  /** One for each environment. */
  recipes: z.array(recipeDigests).optional(),
});

export interface LockFile extends z.infer<typeof lockFile> {
  /** The line of the first merge marker. `environments` then has those of both sides, which serve only to mend it. */
  unmergedAt?: number;
}

export function readLockFile(file: string): Promise<LockFile> {
  return readDocument<LockFile>(file, {
    schema: lockFile,
    errorCode: "invalid-lock",
    maxBytes: 4 * 1024 * 1024,
    hint: "restore the file from version control, or remove it and run gpuenv lock",
    // JSON is YAML too, so for a mistake the YAML parser names the line.
    shortcut: jsonOf,
    unmerged: (unmergedAt, sides) => {
      const environments = sides.flatMap((side) => lockFile.safeParse(jsonOf(side)).data?.environments ?? []);
      return { version: 1, gpuenv: gpuenvVersion, environments, unmergedAt };
    },
  });
}

/** JSON with one line for each locked file, so that a diff shows what changed. */
export function formatLockFile(environments: Lock[], recipes?: RecipeDigests[]): string {
  const content = lockFile.parse({ version: 1, gpuenv: gpuenvVersion, environments, recipes });
  const text = JSON.stringify(content, null, 2);
  return `${text.replace(/\{[^{}]*"sha256"[^{}]*\}/g, (file) => file.replace(/\n\s*/g, " "))}\n`;
}
