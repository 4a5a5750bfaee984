import { wheelCompilations } from "../../plan/python.ts";
import {
  borrowedGroup,
  fakerootGroup,
  type Ingredients,
  layerRecipes,
  targetCompilations,
  toolsGroup,
} from "../../plan/recipe.ts";
import type { LockedPackage, Resolution } from "./locked-packages.ts";

/** Packages that are installed together, with their dependencies and without their recommendations. */
export interface PackageGroup {
  name: string;
  /** The earlier group that this one is installed on. A group with none also gets the Essential set. */
  on?: string;
  /** Set where it comes from another suite than the request's. It is never installed, so it has no Essential set. */
  suite?: string;
  packages: string[];
  /** Virtual packages that the group must bring no provider of, such as `opencl-icd`, each with the reason. */
  forbid?: Record<string, string>;
}

export interface PackageRequest {
  suite: string;
  /** An older suite whose packages are candidates too. */
  alsoFrom?: string;
  groups: PackageGroup[];
  /** Source packages, each with the endings of the names of the files that are wanted. */
  sources: { package: string; files: string[] }[];
  /** Versions from `atLeast` up to, and without, `below`. Resolving outside them fails. */
  bounds: Record<string, { atLeast: string; below: string }>;
}

export function packageRequest(ingredients: Ingredients): PackageRequest {
  const layers = layerRecipes(ingredients);
  const compilations = [
    ...layers.flatMap(({ compile }) => compile),
    ...targetCompilations(ingredients),
    ...wheelCompilations(ingredients),
  ];
  const { stack, suite } = ingredients;
  const forbid = {
    "opencl-icd": stack.icd
      ? `the image has ${stack.name}, and a second OpenCL driver would clash with it`
      : `the ${stack.name} stack has no OpenCL, and gpuenv could not verify a driver that came in this way`,
  };
  const layerGroups = layers.map(
    ({ name, packages }, index): PackageGroup => ({
      name,
      on: layers[index - 1]?.name,
      packages,
      ...(index > 1 && { forbid }),
    }),
  );
  return {
    suite: suite.name,
    alsoFrom: stack.alsoFrom,
    groups: [
      ...layerGroups,
      { name: fakerootGroup, on: "base", packages: ["fakeroot"] },
      ...compilations.map((compilation) => ({
        name: toolsGroup(compilation),
        on: "base",
        packages: compilation.tools,
      })),
      ...compilations.flatMap((compilation): PackageGroup[] => {
        const name = borrowedGroup(compilation);
        return name && compilation.borrow ? [{ name, ...compilation.borrow }] : [];
      }),
    ],
    sources: compilations.flatMap(({ source }) => source ?? []),
    bounds: stack.bounds,
  };
}

/** The other suites that groups come from. */
export function lendersOf({ groups }: PackageRequest): string[] {
  return [...new Set(groups.flatMap(({ suite }) => suite ?? []))];
}

/** A group's packages in a lock, with those of the groups below it. */
export function heldBy(lock: Resolution, request: PackageRequest, group: string | undefined): LockedPackage[] {
  if (group === undefined) return [];
  const below = request.groups.find(({ name }) => name === group)?.on;
  return [...(lock.groups[group] ?? []), ...heldBy(lock, request, below)];
}
