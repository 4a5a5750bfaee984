import { Refusal } from "../../base/errors.ts";
import { nearNames } from "../../base/near-names.ts";
import { listOf } from "../../base/wording.ts";
import type { BinaryPackage } from "./binary-package.ts";
import { Candidates } from "./candidates.ts";
import { explainObstacle } from "./explain-obstacle.ts";
import type { LockedPackage, Resolution } from "./locked-packages.ts";
import type { PackageIndex } from "./package-index.ts";
import type { PackageRequest } from "./package-request.ts";
import { search } from "./search.ts";
import { Selection } from "./selection.ts";

export class UnknownPackage extends Refusal {
  constructor(
    readonly wanted: string,
    readonly suite: string,
    readonly near: string[],
  ) {
    super("unknown-package", `Debian ${suite} (main, amd64) has no package ${JSON.stringify(wanted)}`, {
      hint: near.length > 0 ? `did you mean ${listOf(near, "or")}?` : `search https://packages.debian.org/${suite}/`,
    });
  }
}

/** What each group adds to the groups below it. The `preferred` versions are taken where the index has them. */
export function resolveGroups(
  { suite, groups, bounds }: PackageRequest,
  index: PackageIndex,
  preferred: LockedPackage[] = [],
): Resolution["groups"] {
  const candidates = new Candidates(index, bounds, preferred);
  const installed = new Map<string, BinaryPackage[]>();
  const added: Resolution["groups"] = {};
  for (const group of groups) {
    const below = group.on === undefined ? [] : installed.get(group.on);
    if (!below) throw new Error(`the group ${group.name} is on ${group.on}, which does not come before it`);
    const selection = new Selection(below);
    const names = [
      ...(group.on === undefined && !group.suite ? index.essentialNames() : []),
      ...group.packages.map((name) => realName(name, suite, candidates, selection)),
    ];
    const obstacle = search([...new Set(names)], selection, candidates, new Map(Object.entries(group.forbid ?? {})));
    if (obstacle) throw explainObstacle(obstacle, suite, candidates);
    installed.set(group.name, selection.packages());
    added[group.name] = selection
      .packages()
      .slice(below.length)
      .map((one) => one.lock())
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }
  return added;
}

/** A virtual package stands for its provider, where that leaves no choice. */
function realName(name: string, suite: string, candidates: Candidates, selection: Selection): string {
  if (candidates.versionsOf(name).length > 0) return name;
  const providers = candidates.index.providersOf(name);
  const provider = selection.meeting([{ name }])?.name ?? (providers.length === 1 ? providers[0] : undefined);
  if (provider) return provider;
  if (providers.length > 0) {
    const shown = providers.length > 12 ? [...providers.slice(0, 10), `${providers.length - 10} others`] : providers;
    throw new Refusal("unknown-package", `${name} is a virtual package in Debian ${suite}`, {
      hint: `name one that provides it: ${listOf(shown, "or")}`,
    });
  }
  throw new UnknownPackage(name, suite, nearNames(name, candidates.index.names()));
}
