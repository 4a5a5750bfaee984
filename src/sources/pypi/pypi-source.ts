import { keyOf } from "../../base/digest.ts";
import { parseRequirement } from "../../catalog/python-requirement.ts";
import { hasPython, requirementsOf } from "../../plan/python.ts";
import { type Ingredients, layerRecipes } from "../../plan/recipe.ts";
import type { DebianPart, LockedPackage } from "../debian/locked-packages.ts";
import type { Resolving, Source } from "../source.ts";
import type { LockedPython, LockedWheel, PypiPart } from "./locked-wheels.ts";
import { parseWheelName } from "./wheel-name.ts";

/** What stands for a suite in lists of packages and their changes. */
export const pypiSuite = "pypi";

export const pypiSource: Source<PypiPart, DebianPart> = {
  requestOf: (ingredients) => (hasPython(ingredients) ? requirementsOf(ingredients) : undefined),
  resolve,
  missingFrom,
  faultsIn: ({ python }) => (python ? faultsIn(python) : []),
  packagesIn: ({ python }) => (python?.wheels ?? []).map(({ name, version }) => ({ suite: pypiSuite, name, version })),
  filesIn: ({ python }) => python?.wheels ?? [],
};

async function resolve(
  ingredients: Ingredients,
  resolving: Resolving,
  like: (PypiPart & DebianPart) | undefined,
  debian: DebianPart,
): Promise<PypiPart> {
  const requirements = requirementsOf(ingredients);
  if (requirements.length === 0) return {};
  const isSameQuestion =
    like?.python && keyOf(like.python.requirements, pythonOf(like)) === keyOf(requirements, pythonOf(debian));
  if (like?.python && isSameQuestion && faultsIn(like.python).length === 0) return { python: like.python };
  return { python: (await resolveWheels(ingredients, debian, resolving, like?.python)).python };
}

/** All of Debian's that has a say in the answer. A compilation's groups are not in the image. */
function pythonOf({ groups }: DebianPart): string[] {
  const layers = Object.entries(groups).filter(([name]) => !/^(tools|unpacked):/.test(name));
  return layers.flatMap(([, packages]) => packages.filter(isPython).map(({ sha256 }) => sha256)).sort();
}

/** Also gives the newest version that each wheel has for the image's Python, whatever the requirements allow. */
export function resolveWheels(
  ingredients: Ingredients,
  debian: DebianPart,
  { pypi, startResolver }: Resolving,
  like?: LockedPython,
): Promise<{ python: LockedPython; newest: Record<string, string> }> {
  const start = () => startResolver(ingredients, debian, pythonDebs(ingredients, debian));
  return pypi.resolve(requirementsOf(ingredients), debian, start, like);
}

const isPython = ({ name }: LockedPackage): boolean => /^python3($|-)/.test(name);

/** The image's packages that may hold Python's. */
function pythonDebs(ingredients: Ingredients, { groups }: DebianPart): LockedPackage[] {
  return layerRecipes(ingredients).flatMap(({ name }) => groups[name]?.filter(isPython) ?? []);
}

function missingFrom({ python }: PypiPart, ingredients: Ingredients): string[] {
  const [locked, wanted] = [python?.requirements ?? [], requirementsOf(ingredients)];
  return [
    ...locked.filter((one) => !wanted.includes(one)).map((one) => `- pip: ${one}, which is no longer asked for`),
    ...wanted.filter((one) => !locked.includes(one)).map((one) => `+ pip: ${one}, which the lock does not hold`),
  ];
}

/** For each package that the requirements lead to, the shortest way there. */
export function chainsIn({ needs, wheels, fromDebian }: LockedPython): Map<string, string[]> {
  const packages = new Map([...fromDebian, ...wheels].map((one) => [one.name, one]));
  const chains = new Map(needs.map((name) => [name, [name]]));
  for (const [name, chain] of chains)
    for (const next of packages.get(name)?.needs ?? []) if (!chains.has(next)) chains.set(next, [...chain, next]);
  return chains;
}

function faultsIn(python: LockedPython): string[] {
  const { wheels, fromDebian, requirements, needs } = python;
  const held = [...wheels, ...fromDebian].map(({ name }) => name);
  const chains = chainsIn(python);
  const asked = requirements.flatMap((text) => parseRequirement(text) ?? []);
  const lacking = [
    ...[...chains.keys()].filter((name) => !held.includes(name)),
    ...asked.filter(({ name, marker }) => !marker && !needs.includes(name)).map(({ name }) => name),
  ];
  const isAskedFor = (name: string): boolean => asked.some((one) => one.name === chains.get(name)?.[0]);
  return [
    ...lacking.map((name) => `pip:${name} is needed, and has been taken out of the lock`),
    ...held.filter((name) => !isAskedFor(name)).map((name) => `pip:${name} is in the lock, and nothing needs it`),
    ...held.filter((name, index) => held.indexOf(name) < index).map((name) => `pip:${name} is in the lock twice`),
    ...wheels.filter(isMisnamed).map(({ name, version, file }) => `pip:${name} ${version} is given the file ${file}`),
  ];
}

/** Versions are compared by their release numbers, since an old wheel may spell the rest in its own way. */
function isMisnamed({ name, version, file }: LockedWheel): boolean {
  const releaseOf = (text = ""): string | undefined => /\d+(\.\d+)*/.exec(text)?.[0].split(".").map(Number).join();
  const named = parseWheelName(file);
  return named?.name !== name || releaseOf(named.version) !== releaseOf(version);
}
