import type { Resolution } from "./locked-packages.ts";
import { type IndexFile, PackageIndex } from "./package-index.ts";
import { compareVersions } from "./version.ts";

export interface NewerPackage {
  package: string;
  locked: string;
  update: string | null;
  newest: string;
  security: boolean;
}

/** The locked packages of which today's `indexes` have a newer version. `today` is the same request, resolved there. */
export function newerPackages(lock: Resolution, today: Resolution, indexes: IndexFile[]): NewerPackage[] {
  const all = new PackageIndex(indexes);
  // A point release copies security updates into the main archive, and the security archive keeps listing them.
  const security = new PackageIndex(indexes.filter(({ archive }) => archive === "debian-security"));
  const found = Object.entries(lock.groups).flatMap(([group, packages]) =>
    packages.flatMap(({ name, version: locked }) => {
      const newerIn = (index: PackageIndex): string | undefined =>
        index.versionsOf(name).find(({ version }) => compareVersions(version, locked) > 0)?.version;
      const newest = newerIn(all);
      if (!newest) return [];
      const resolved = [today.groups[group] ?? [], ...Object.values(today.groups)].flat();
      const update = resolved.find((one) => one.name === name)?.version ?? null;
      return { package: name, locked, update, newest, security: newerIn(security) !== undefined };
    }),
  );
  return found.sort((a, b) => (a.package < b.package ? -1 : 1));
}
