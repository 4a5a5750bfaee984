import type { BinaryPackage } from "./binary-package.ts";
import type { KnownLock } from "./lock-examination.ts";
import type { LockedPackage, Resolution } from "./locked-packages.ts";
import { heldBy, type PackageGroup, type PackageRequest } from "./package-request.ts";
import { formatRelations, meetsDependency, type Relation } from "./relations.ts";

export interface GroupFindings {
  /** What an index shows to be missing, a line each. */
  lacking: string[];
  /** What looks missing, where no index could tell. */
  doubts: string[];
  /** Every group was either found whole, or found lacking. */
  isDecided: boolean;
}

/** What indexes say of each name, in any version. */
type Stanzas = Map<string, BinaryPackage[]>;

/** Whether each group, with those below it, holds what was asked for and all that it depends on. */
export function checkGroups(
  lock: Resolution,
  request: PackageRequest,
  known: KnownLock[],
  stanzas: Stanzas,
): GroupFindings {
  const findings: GroupFindings = { lacking: [], doubts: [], isDecided: true };
  // Under a layer that this lock does not have, a group of the same name may lean on that layer.
  const comparable = known.filter(({ resolution: { groups } }) =>
    Object.keys(groups).every((name) => name in lock.groups || name.startsWith("tools:")),
  );
  for (const group of request.groups) {
    const held = heldBy(lock, request, group.name);
    const hashes = new Set(held.map(({ sha256 }) => sha256));
    const supersets = comparable.flatMap(({ resolution, isPeer }) => {
      const theirs = heldBy(resolution, request, group.name);
      const more = theirs.filter(({ sha256 }) => !hashes.has(sha256));
      return theirs.length - more.length < hashes.size
        ? []
        : [{ more, isPeer: isPeer && group.name in resolution.groups }];
    });
    const twins = supersets.filter(({ more }) => more.length === 0);
    const absent = group.packages.filter((wanted) => !held.some(({ name }) => name === wanted));
    if (twins.some(({ isPeer }) => isPeer || absent.length === 0)) continue;

    const own = lock.groups[group.name] ?? [];
    const essential = group.on === undefined && !group.suite ? essentialNames(lock, known, stanzas) : [];
    const unmet = unmetNeeds({ ...group, packages: [...group.packages, ...essential] }, own, held, stanzas);
    findings.lacking.push(...(unmet ?? []));
    if (unmet && own.every((one) => stanzaOf(one, stanzas))) continue;
    findings.isDecided = false;
    const dropped = supersets.find(({ isPeer }) => isPeer)?.more.map(({ name }) => name) ?? [];
    const doubted = new Set([...(unmet ? [] : absent), ...dropped]);
    findings.doubts.push(...[...doubted].map((name) => `the group ${group.name} lacks ${name}`));
  }
  return findings;
}

/** Gives nothing where no index knows one of the packages, since that might provide anything. */
function unmetNeeds(
  group: PackageGroup,
  own: LockedPackage[],
  held: LockedPackage[],
  stanzas: Stanzas,
): string[] | undefined {
  if (held.some(({ name }) => !stanzas.get(name)?.length)) return undefined;
  const providers = held.map((one) => ({ one, stanza: stanzaOf(one, stanzas) }));
  const isMet = (relation: Relation): boolean =>
    providers.some(({ one, stanza }) => {
      if (stanza) return meetsDependency(stanza, relation);
      // This version has left the index, so it is taken to provide what another does.
      const provided = stanzas.get(one.name)?.flatMap(({ provides }) => provides) ?? [];
      return [one, ...provided].some(({ name }) => name === relation.name);
    });
  return [
    ...group.packages.filter((name) => !isMet({ name })).map((name) => `the group ${group.name} lacks ${name}`),
    ...own.flatMap((one) =>
      (stanzaOf(one, stanzas)?.depends ?? [])
        .filter((alternatives) => !alternatives.some(isMet))
        .map((alternatives) => `${one.name} needs ${formatRelations(alternatives)}, which the lock lacks`),
    ),
  ];
}

function stanzaOf({ name, version }: LockedPackage, stanzas: Stanzas): BinaryPackage | undefined {
  return stanzas.get(name)?.find((one) => one.version === version);
}

/** Nothing names these as a dependency. The set changes with time, so only those of every known base count. */
function essentialNames({ suite }: Resolution, known: KnownLock[], stanzas: Stanzas): string[] {
  const bases = known.flatMap(({ resolution }) => (resolution.suite === suite ? [resolution.groups.base ?? []] : []));
  return (bases[0] ?? [])
    .map(({ name }) => name)
    .filter((name) => bases.every((base) => base.some((one) => one.name === name)))
    .filter((name) => stanzas.get(name)?.every(({ essential }) => essential) && stanzas.get(name)?.length);
}
