import type { BinaryPackage } from "./binary-package.ts";
import type { PackageIndex } from "./package-index.ts";
import type { PackageRequest } from "./package-request.ts";
import { meetsDependency, type Relation } from "./relations.ts";
import { compareVersions } from "./version.ts";

/** Says which packages could meet a dependency, in the order in which apt tries them. */
export class Candidates {
  readonly bounds: Map<string, PackageRequest["bounds"][string]>;
  private readonly preferred: Set<string>;

  /** `preferred` versions go before newer ones. */
  constructor(
    readonly index: PackageIndex,
    bounds: PackageRequest["bounds"],
    preferred: { name: string; version: string }[],
  ) {
    this.bounds = new Map(Object.entries(bounds));
    this.preferred = new Set(preferred.map(({ name, version }) => `${name} ${version}`));
  }

  isWithinBounds({ name, version }: BinaryPackage): boolean {
    const bound = this.bounds.get(name);
    return !bound || (compareVersions(version, bound.atLeast) >= 0 && compareVersions(version, bound.below) < 0);
  }

  /** Best first. Those out of bounds come last, so that an error can name them. */
  versionsOf(name: string): BinaryPackage[] {
    const rank = (one: BinaryPackage): number =>
      this.isWithinBounds(one) ? Number(!this.preferred.has(`${name} ${one.version}`)) : 2;
    return this.index.versionsOf(name).toSorted((a, b) => rank(a) - rank(b));
  }

  /** apt tries only each package's best version. The others follow here, for where apt would give up. */
  meeting(alternatives: Relation[]): BinaryPackage[] {
    const all = alternatives.flatMap((relation) => {
      const providers = this.index.providersOf(relation.name).flatMap((name) => this.versionsOf(name));
      providers.sort((a, b) => Number(b.essential) - Number(a.essential) || a.priority - b.priority);
      return [...this.versionsOf(relation.name), ...providers].filter((one) => meetsDependency(one, relation));
    });
    return [...new Set([...all.filter((one) => this.versionsOf(one.name)[0] === one), ...all])];
  }
}
