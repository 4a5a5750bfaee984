import { join } from "node:path";
import type * as z from "zod";
import { shippedPath } from "../base/installation.ts";
import { readDocument } from "../base/read-document.ts";
import { parsedAtBuild } from "./parsed-profiles.ts";
import { yamlFilesIn } from "./profile-files.ts";

/** The profiles of one kind, such as `gpus`. A user's profile replaces the built-in one with the same key. */
export async function readProfiles<T>(
  kind: string,
  schema: z.ZodType<T>,
  keyOf: (profile: T) => string,
  userFolder: string | undefined,
): Promise<T[]> {
  const profiles = new Map<string, T>();
  for (const root of [shippedPath("profiles"), userFolder]) {
    for (const file of root ? yamlFilesIn(join(root, kind)) : []) {
      const profile = await readDocument(file, {
        schema,
        errorCode: "invalid-profile",
        maxBytes: 256 * 1024,
        hint: `mend or remove the file; ${shippedPath("docs/profiles.md")} describes the format`,
        allowsControls: true,
        shortcut: parsedAtBuild,
      });
      profiles.set(keyOf(profile), profile);
    }
  }
  return [...profiles.values()];
}
