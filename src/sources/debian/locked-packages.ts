import * as z from "zod";
import { packageNamePattern } from "../../catalog/names.ts";

const name = z.string().regex(packageNamePattern);
const version = z.string().regex(/^[A-Za-z0-9.+~:-]+$/);

export const lockedFile = z.object({
  archive: z.enum(["debian", "debian-security"]),
  /** Below the archive's root. It names no host. */
  path: z.string().regex(/^pool(\/[A-Za-z0-9][\w.+~-]*)+$/),
  size: z.int().nonnegative(),
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
});
export type LockedFile = z.infer<typeof lockedFile>;
export type Archive = LockedFile["archive"];

export const lockedPackage = z.object({
  name,
  version,
  architecture: z.enum(["amd64", "all"]),
  source: name,
  sourceVersion: version,
  ...lockedFile.shape,
});
export type LockedPackage = z.infer<typeof lockedPackage>;

export const lockedSource = z.object({ name, version, files: z.array(lockedFile) });
export type LockedSource = z.infer<typeof lockedSource>;

/** The answer to a `PackageRequest`. */
export const resolution = z.object({
  suite: z.string().regex(/^[a-z0-9][a-z0-9.-]*$/),
  /** The moment at which Debian's snapshot archive holds these files, such as `20261224T081343Z`. */
  date: z.string().regex(/^\d{8}T\d{6}Z$/),
  /** For each group, what it adds to the groups below it, sorted by name. */
  groups: z.record(z.string(), z.array(lockedPackage)),
  sources: z.array(lockedSource),
});
export type Resolution = z.infer<typeof resolution>;

export const debianPart = z.object({
  /** The `date` of the base and the stack. It stays when extras are resolved later, so their layers stay too. */
  stackDate: resolution.shape.date,
  ...resolution.shape,
});
export type DebianPart = z.infer<typeof debianPart>;
