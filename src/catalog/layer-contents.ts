import * as z from "zod";
import { compilation } from "./compilation.ts";
import { assetPath, packageName, prose, variables } from "./fields.ts";
import { parseRequirement } from "./python-requirement.ts";

const pathPatterns = z
  .array(z.string().regex(/^\/[^\s]*$/, "expected an absolute path pattern with no spaces"))
  .default([]);

/** What a stack, an add-on or an app puts in its layer. */
export const layerContents = {
  packages: z.array(packageName).default([]),
  /** Python packages. Those of all profiles and the user's are resolved together, into one later layer. */
  pip: z.array(z.string().refine(parseRequirement, "not a Python requirement, such as numpy>=2")).optional(),
  /** Shell that runs once the wheels are in `$SITE`, in their throwaway root. `files` are below `$ASSETS`. */
  pipSetup: z
    .array(prose)
    .or(prose.transform((script) => [script]))
    .optional(),
  /** dpkg's `path-exclude` patterns; `keep` takes exceptions back. They stay in force for later installs. */
  prune: pathPatterns,
  keep: pathPatterns,
  /** Files that go only while nothing needs them: `unless` has patterns for the packages that do. */
  trim: z
    .array(z.strictObject({ package: packageName, files: pathPatterns, reason: prose, unless: z.array(prose) }))
    .default([]),
  /** A compiled file that replaces a package's file is diverted, so that an upgrade leaves it alone. */
  compile: z.array(compilation).default([]),
  /** Files of ours, copied to `path` after the packages are installed. */
  files: z
    .array(
      z.strictObject({
        asset: assetPath,
        path: z.string().regex(/^(\/[\w-][\w.+-]*)+$/, "expected an absolute path with no spaces"),
        executable: z.boolean().default(false),
      }),
    )
    .default([]),
  /** Packages that `apt-get upgrade` must leave at their locked version. */
  hold: z.array(packageName).default([]),
  /** Shell that runs as root in the image, after all of the above. */
  setup: prose.optional(),
  env: variables.default({}),
};

export type LayerContents = z.infer<z.ZodObject<typeof layerContents>>;
