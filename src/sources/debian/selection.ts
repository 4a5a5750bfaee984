import type { BinaryPackage } from "./binary-package.ts";
import { matches, meetsDependency, type Relation } from "./relations.ts";

type Lookup = Map<string, BinaryPackage[]>;

/** Packages that can be installed together. */
export class Selection {
  private readonly byName = new Map<string, BinaryPackage>();
  private readonly offering: Lookup = new Map();
  private readonly opposing: Lookup = new Map();

  constructor(packages: Iterable<BinaryPackage>) {
    for (const one of packages) this.add(one);
  }

  packages(): BinaryPackage[] {
    return [...this.byName.values()];
  }

  named(name: string): BinaryPackage | undefined {
    return this.byName.get(name);
  }

  add(one: BinaryPackage): void {
    this.byName.set(one.name, one);
    for (const list of this.listsOf(one)) list.push(one);
  }

  /** Takes back the latest `add`. */
  undo(one: BinaryPackage): void {
    this.byName.delete(one.name);
    for (const list of this.listsOf(one)) list.pop();
  }

  /** The selected package that meets one of the alternatives. */
  meeting(alternatives: Relation[]): BinaryPackage | undefined {
    return alternatives.flatMap(
      (relation) => this.offering.get(relation.name)?.filter((one) => meetsDependency(one, relation)) ?? [],
    )[0];
  }

  /** A selected package that cannot be installed together with `one`. */
  rivalOf(one: BinaryPackage): BinaryPackage | undefined {
    const opposed = one.conflicts.flatMap(
      (relation) => this.offering.get(relation.name)?.filter((other) => matches(other, relation)) ?? [],
    );
    const opponents = [one, ...one.provides]
      .flatMap(({ name }) => this.opposing.get(name) ?? [])
      .filter((other) => other.conflicts.some((relation) => matches(one, relation)));
    return this.byName.get(one.name) ?? opposed[0] ?? opponents[0];
  }

  private listsOf(one: BinaryPackage): BinaryPackage[][] {
    return [
      ...[one, ...one.provides].map(({ name }) => listIn(this.offering, name)),
      ...one.conflicts.map(({ name }) => listIn(this.opposing, name)),
    ];
  }
}

function listIn(lookup: Lookup, name: string): BinaryPackage[] {
  const list = lookup.get(name) ?? [];
  lookup.set(name, list);
  return list;
}
