import { readFileSync } from "node:fs";
import * as z from "zod";
import { digest } from "../../base/digest.ts";
import { formatVersion } from "../../catalog/fields.ts";
import { type KitName, librariesFolder, toolKits } from "../../runtime/host-tools.ts";
import { lockedPackage, type Resolution, resolution } from "../../sources/debian/locked-packages.ts";
import type { Resolving } from "../../sources/source.ts";
import { toolsLockPath } from "./tools-key.ts";

/** One way to make a kit. */
const toolSet = z.object({
  suite: resolution.shape.suite,
  date: resolution.shape.date,
  packages: z.array(lockedPackage),
  /** Each program and library, by which a copy in an image is known. A set that was resolved here has none. */
  files: z.record(z.string(), digest),
});
export type ToolSet = z.infer<typeof toolSet>;

/** Newest first. Earlier sets stay, for the stores and images that earlier releases made. */
const toolsLock = z.object({ version: formatVersion, common: z.array(toolSet), proot: z.array(toolSet) });
export type ToolsLock = z.infer<typeof toolsLock>;

export function readToolsLock(): ToolsLock {
  return toolsLock.parse(JSON.parse(readFileSync(toolsLockPath, "utf8")));
}

const kitPackages: Record<KitName, string[]> = {
  common: ["bubblewrap", "dash", "dpkg", "perl-base", "tar"],
  proot: ["proot"],
};

/** The kit's packages in a base system, with every library there, since a lock does not say which of them they need. */
export function setWithin({ suite, date, groups }: Resolution, kit: KitName): ToolSet | undefined {
  const base = groups.base ?? [];
  if (!kitPackages[kit].every((wanted) => base.some(({ name }) => name === wanted))) return undefined;
  const packages = base.filter(({ name }) => kitPackages[kit].includes(name) || /^z?lib(?!c-|.*-modules)/.test(name));
  return { suite, date, packages, files: {} };
}

/** From today's signed index. */
export function resolveKit(kit: KitName, suite: string, { debian, allowExpired }: Resolving): Promise<Resolution> {
  const groups = [{ name: "base", packages: kitPackages[kit] }];
  return debian.resolve({ suite, groups, sources: [], bounds: {} }, { allowExpired });
}

/** Picks the kit's programs and the libraries among a package's files. Perl has a second name, with its version. */
export function belongsTo(kit: KitName): (path: string) => boolean {
  const pattern = new RegExp(`^(usr/bin/(${toolKits[kit].join("|")})[\\d.]*|${librariesFolder}/l[^/]*\\.so[^/]*)$`);
  return (path) => pattern.test(path);
}
