import * as z from "zod";
import { formatVersion, gfxName, profileName, prose } from "./fields.ts";
import { layerContents } from "./layer-contents.ts";

const targets = z.array(gfxName).min(1);

/** Corrects a library's code for some targets. Its package is then held, since an upgrade would undo that. */
const mend = z.strictObject({ targets, files: layerContents.files, setup: prose });

const library = z.strictObject({
  /** `#` stands for any number, so that a new soname is covered. */
  package: z.string().regex(/^[a-z0-9][a-z0-9+.#-]+$/, "expected a Debian package name, with # for a number"),
  /** dpkg patterns for the files that serve one target each. The package's fat binaries need no entry. */
  targetFiles: z
    .array(z.string().regex(/^\/\S*\{target\}\S*$/, "expected an absolute path pattern with {target} and no spaces"))
    .default([]),
  mends: z.array(mend).default([]),
});

/** Packages that carry code for many targets. An image keeps its card's alone. */
export const libraryProfile = z.strictObject({
  version: formatVersion,
  name: profileName,
  /** The other targets whose `code` these `targets` can run. It holds for every profile's libraries. */
  alsoKeep: z.array(z.strictObject({ targets, code: targets })).default([]),
  libraries: z.array(library).default([]),
});
export type LibraryProfile = z.infer<typeof libraryProfile>;
