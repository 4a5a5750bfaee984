import { keyOf } from "../../base/digest.ts";
import type { Compilation } from "../../catalog/compilation.ts";
import { borrowedGroup, type Ingredients, lenderOf } from "../../plan/recipe.ts";
import type { Resolving, Source } from "../source.ts";
import type { DebianPart, LockedPackage, Resolution } from "./locked-packages.ts";
import { heldBy, packageRequest } from "./package-request.ts";
import { filesOf } from "./snapshot-date.ts";

export const debianSource: Source<DebianPart> = {
  requestOf: packageRequest,
  resolve,
  missingFrom,
  faultsIn,
  packagesIn: ({ suite, groups }) =>
    Object.entries(groups).flatMap(([group, packages]) =>
      packages.map(({ name, version }) => ({ suite: lenderOf(group) ?? suite, name, version })),
    ),
  filesIn: filesOf,
};

export function groupOf({ groups }: DebianPart, name: string): LockedPackage[] {
  const group = groups[name];
  if (!group) throw new Error(`the lock has no group named ${name}`);
  return group;
}

export function borrowedBy(lock: DebianPart, compilation: Compilation): LockedPackage[] {
  const group = borrowedGroup(compilation);
  return group ? groupOf(lock, group) : [];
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
  const request = packageRequest(ingredients);
  const { suite, groups, sources } = request;
  if (suite !== lock.suite) return [`- suite: ${lock.suite}`, `+ suite: ${suite}`];
  const why = isSameRequest ? "which has been taken out of the lock" : "which the profiles now ask for";
  const hasFiles = ({ package: wanted, files }: (typeof sources)[number]): boolean => {
    const locked = lock.sources.find(({ name }) => name === wanted);
    return (
      !!locked && (!isSameRequest || files.every((ending) => locked.files.some(({ path }) => path.endsWith(ending))))
    );
  };
  return [
    ...groups.flatMap(({ name, packages }) => {
      const group = lock.groups[name];
      if (!group) return [`+ ${name}, ${why}`];
      // A name may be a virtual one, which only an index can match with its provider. The user's are in `choice`.
      if (name === "packages" || (isSameRequest && group.length > 0)) return [];
      const held = heldBy(lock, request, name).map((item) => item.name);
      return packages.filter((wanted) => !held.includes(wanted)).map((wanted) => `+ ${wanted}, ${why}`);
    }),
    ...sources.filter((source) => !hasFiles(source)).map((source) => `+ the source of ${source.package}, ${why}`),
  ];
}

/** Debian names a package's file after its name, its version without the epoch, and its architecture. */
function faultsIn({ groups }: DebianPart): string[] {
  return Object.values(groups)
    .flat()
    .filter(
      ({ name, version, architecture, path }) =>
        !path.endsWith(`/${name}_${version.slice(version.indexOf(":") + 1)}_${architecture}.deb`),
    )
    .map(({ name, version, path }) => `${name} ${version} is given the file ${path}`);
}
