import * as z from "zod";
import { keyOf } from "../base/digest.ts";
import { packageName, profileName } from "../catalog/fields.ts";
import { resolution } from "../sources/debian/locked-packages.ts";

/** Every file that one environment is built from. */
export const lock = z.object({
  choice: z.object({
    stack: profileName,
    addOns: z.array(profileName),
    apps: z.array(profileName),
    packages: z.array(packageName),
  }),
  /** A hash of what was asked of the resolver. */
  inputs: z.string().regex(/^[0-9a-f]{64}$/),
  /** The `date` of the base and the stack. It stays when extras are resolved later, so their layers stay too. */
  stackDate: resolution.shape.date,
  ...resolution.shape,
});

export function hashOf(content: z.infer<typeof lock>): string {
  return keyOf(lock.parse(content));
}
