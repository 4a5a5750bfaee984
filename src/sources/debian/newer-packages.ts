import type { NewerPackage } from "../newer-package.ts";
import type { LockedPackage, Resolution } from "./locked-packages.ts";
import { type IndexFile, PackageIndex } from "./package-index.ts";
import type { PackageRequest } from "./package-request.ts";
import { compareVersions } from "./version.ts";

/** The locked packages of which today's `indexes` have a newer version. `today` is the same request, resolved there. */
export function newerPackages(
  request: PackageRequest,
  lock: Resolution,
  today: Resolution,
  indexes: IndexFile[],
): NewerPackage[] {
  const all = new PackageIndex(indexes);
  // A point release copies security updates into the main archive, and the security archive keeps listing them.
  const security = new PackageIndex(indexes.filter(({ archive }) => archive === "debian-security"));
  const resolvedIn = (suite: string | undefined): LockedPackage[] =>
    request.groups.flatMap((group) => (group.suite === suite ? (today.groups[group.name] ?? []) : []));
  const found = request.groups.flatMap(({ name: group, suite: lender }) => {
    const resolved = resolvedIn(lender);
    return (lock.groups[group] ?? []).flatMap(({ name, version: locked }) => {
      const isNewer = ({ version }: { version: string }): boolean => compareVersions(version, locked) > 0;
      const update = resolved.filter((one) => one.name === name);
      // `indexes` say nothing of a suite that only lends some packages.
      const newest = (lender ? update : all.versionsOf(name)).find(isNewer)?.version;
      const fixes = lender ? update.filter(({ archive }) => archive === "debian-security") : security.versionsOf(name);
      const facts = { locked, update: update[0]?.version ?? null, security: fixes.some(isNewer) };
      return newest ? { suite: lender ?? lock.suite, package: name, ...facts, newest } : [];
    });
  });
  return found.sort((a, b) => (a.package < b.package ? -1 : 1));
}
