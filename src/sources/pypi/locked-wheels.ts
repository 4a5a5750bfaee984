import * as z from "zod";
import { wheelNamePattern } from "./wheel-name.ts";

const name = z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/);

export const pythonPackage = z.object({
  name,
  version: z.string().regex(/^[0-9][a-z0-9.+!]*$/),
  /** The packages that it requires in this environment. */
  needs: z.array(name),
});
export type PythonPackage = z.infer<typeof pythonPackage>;

export const lockedWheel = z.object({
  ...pythonPackage.shape,
  /** Its name alone. The address is looked up in the user's own index. */
  file: z.string().max(255).regex(wheelNamePattern),
  size: z.int().nonnegative(),
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
});
export type LockedWheel = z.infer<typeof lockedWheel>;

export const lockedPython = z.object({
  /** The interpreter's. */
  version: z.string().regex(/^\d+\.\d+$/),
  /** The profiles' and the user's. */
  requirements: z.array(z.string().max(500)),
  /** The packages that `requirements` name, less those whose markers do not hold. */
  needs: z.array(name),
  wheels: z.array(lockedWheel),
  /** Requirements that Debian's packages in the image meet. */
  fromDebian: z.array(pythonPackage),
});
export type LockedPython = z.infer<typeof lockedPython>;

/** Missing where no Python package is asked for, so that such a lock is what it was before there were any. */
export const pypiPart = z.object({ python: lockedPython.optional() });
export type PypiPart = z.infer<typeof pypiPart>;
