import * as z from "zod";
import { assetPath, packageName, profileName, prose } from "./fields.ts";

/**
 * Something built from source for an image. It runs with no network in a throwaway root, where the suite's base and
 * `tools` are unpacked but not configured (so there are no alternatives such as `cc`).
 */
export const compilation = z.strictObject({
  name: profileName,
  tools: z.array(packageName),
  /** A Debian source package. The files whose names end in one of `files` are put in `$SOURCES`. */
  source: z.strictObject({ package: packageName, files: z.array(prose).min(1) }).optional(),
  /** Packages of another suite. They are put in `$SOURCES` with all that they depend on, and are not installed. */
  borrow: z.strictObject({ suite: profileName, packages: z.array(packageName).min(1) }).optional(),
  /** Files and folders of ours, put in `$ASSETS` under the same paths. */
  assets: z.array(assetPath).default([]),
  /** Shell that unpacks the source into the current folder. */
  prepare: prose.optional(),
  /** Applied with `patch -p1` and no fuzz, after `prepare`. `tools` must then have `patch`. */
  patches: z.array(assetPath).default([]),
  /** Shell that writes into `$OUT` what the image gets, laid out as under `/`. */
  script: prose,
});
export type Compilation = z.infer<typeof compilation>;
