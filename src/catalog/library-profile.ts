import * as z from "zod";
import { cardSelector, formatVersion, gfxName, profileName, prose } from "./fields.ts";
import { layerContents } from "./layer-contents.ts";

const targets = z.array(gfxName).min(1);

/** Corrects a library's code for some targets. Its package is then held, since an upgrade would undo that. */
const mend = z.strictObject({ targets, files: layerContents.files, setup: prose });

/** `#` stands for any number, so that a new soname is covered. */
const packagePattern = z
  .string()
  .regex(/^[a-z0-9][a-z0-9+.#-]+$/, "expected a Debian package name, with # for a number");

export function isNamed(pattern: string, name: string): boolean {
  return new RegExp(`^${pattern.replace(/[+.]/g, "\\$&").replaceAll("#", "\\d+")}$`).test(name);
}

/** Wrong results that no mend removes. */
const caution = z.strictObject({
  package: packagePattern,
  ...cardSelector,
  stacks: z.array(profileName).optional(),
  warning: prose,
});

const library = z.strictObject({
  package: packagePattern,
  /** dpkg patterns for the files that serve one target each. The package's fat binaries need no entry. */
  targetFiles: z
    .array(z.string().regex(/^\/\S*\{target\}\S*$/, "expected an absolute path pattern with {target} and no spaces"))
    .default([]),
  mends: z.array(mend).default([]),
});

/** Packages that carry code for many targets, of which an image keeps its card's alone, and those that compute wrongly. */
export const libraryProfile = z.strictObject({
  version: formatVersion,
  name: profileName,
  /** The other targets whose `code` these `targets` can run. It holds for every profile's libraries. */
  alsoKeep: z.array(z.strictObject({ targets, code: targets })).default([]),
  libraries: z.array(library).default([]),
  cautions: z.array(caution).default([]),
});
export type LibraryProfile = z.infer<typeof libraryProfile>;
