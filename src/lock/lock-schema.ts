import * as z from "zod";
import { keyOf } from "../base/digest.ts";
import { packageName, profileName } from "../catalog/fields.ts";
import { debianPart } from "../sources/debian/locked-packages.ts";
import { pypiPart } from "../sources/pypi/locked-wheels.ts";

/** Every file that one environment is built from. */
export const lock = z.object({
  choice: z.object({
    stack: profileName,
    addOns: z.array(profileName),
    apps: z.array(profileName),
    packages: z.array(packageName),
    pip: z.array(z.string().max(500)).optional(),
  }),
  /** A hash of what was asked of the sources. */
  inputs: z.string().regex(/^[0-9a-f]{64}$/),
  ...debianPart.shape,
  ...pypiPart.shape,
});

export function hashOf(content: z.infer<typeof lock>): string {
  return keyOf(lock.parse(content));
}
