import * as z from "zod";
import { featureNames, packageNamePattern } from "./names.ts";

export const feature = z.enum(featureNames);
export type Feature = z.infer<typeof feature>;

export const formatVersion = z.literal([1, "1"], "this gpuenv reads version 1; a later version needs a later gpuenv");
export const profileName = z.string().regex(/^[a-z0-9][a-z0-9.-]*$/, "use lower-case letters, digits, dots and dashes");
export const gfxName = z.string().regex(/^gfx[0-9a-f]{3,4}$/, "expected a target such as gfx803");
export const packageName = z.string().regex(packageNamePattern, "not a Debian package name");
export const prose = z.string().min(1);
export const sourceUrl = z.url();
export const variables = z.record(
  z.string().regex(/^[A-Za-z_][A-Za-z0-9_]*$/, "not a variable name"),
  z.string("expected text: put the value in quotes"),
);
export type Variables = z.infer<typeof variables>;

/** A path below `images/`, or below the folder of the user's profiles. */
export const assetPath = z
  .string()
  .regex(/^[\w-][\w.+-]*(\/[\w-][\w.+-]*)*$/, "expected a relative path that stays inside its folder");

/** Which cards an entry is about. With neither key it is about all of them. */
export const cardSelector = {
  families: z.array(profileName).optional(),
  targets: z.array(gfxName).optional(),
};
