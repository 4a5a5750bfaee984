import { keyOf } from "../../base/digest.ts";
import type { Ingredients } from "../../plan/recipe.ts";
import type { Resolving, Source } from "../source.ts";
import type { DebianPart, LockedPackage, Resolution } from "./locked-packages.ts";
import { packageRequest } from "./package-request.ts";
import { filesOf } from "./snapshot-date.ts";

export const debianSource: Source<DebianPart> = {
  requestOf: packageRequest,
  resolve,
  missingFrom,
  packagesIn: ({ suite, groups }) =>
    Object.values(groups).flatMap((group) => group.map(({ name, version }) => ({ suite, name, version }))),
  filesIn: filesOf,
};

export function groupOf({ groups }: DebianPart, name: string): LockedPackage[] {
  const group = groups[name];
  if (!group) throw new Error(`the lock has no group named ${name}`);
  return group;
}

async function resolve(ingredients: Ingredients, resolving: Resolving, like?: DebianPart): Promise<DebianPart> {
  const { debian, allowExpired } = resolving;
  const resolved = await debian.resolve(packageRequest(ingredients), { allowExpired, like });
  const stackOf = ({ groups }: Resolution): string =>
    keyOf([groups.base, groups.stack].flat().map((item) => item?.sha256));
  return { ...resolved, stackDate: like && stackOf(like) === stackOf(resolved) ? like.stackDate : resolved.date };
}

/** Profiles change between releases. A lock serves for as long as it holds what they ask for. */
function missingFrom(lock: DebianPart, ingredients: Ingredients, isSameRequest: boolean): string[] {
  const { suite, groups, sources } = packageRequest(ingredients);
  const isComplete = groups.every(({ name }) => lock.groups[name]);
  if (isComplete && isSameRequest) return [];
  if (suite !== lock.suite) return [`- suite: ${lock.suite}`, `+ suite: ${suite}`];
  const held = (name: string | undefined): string[] =>
    name
      ? [
          ...(lock.groups[name] ?? []).map((item) => item.name),
          ...held(groups.find((group) => group.name === name)?.on),
        ]
      : [];
  return [
    ...groups.flatMap(({ name, packages }) => {
      if (!lock.groups[name]) return [`+ ${name}, which the profiles now ask for`];
      // The user's own packages are in `choice`, and may be virtual ones.
      const lacking = name === "packages" ? [] : packages.filter((wanted) => !held(name).includes(wanted));
      return lacking.map((wanted) => `+ ${wanted}, which the profiles now ask for`);
    }),
    ...sources
      .filter((source) => !lock.sources.some(({ name }) => name === source.package))
      .map((source) => `+ the source of ${source.package}, which the profiles now ask for`),
  ];
}
