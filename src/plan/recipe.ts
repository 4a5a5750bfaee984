import type { Compilation } from "../catalog/compilation.ts";
import type { LayerContents } from "../catalog/layer-contents.ts";
import type { PackageGroup, PackageRequest } from "../sources/debian/package-request.ts";
import type { Plan } from "./plan.ts";

/** The part of a plan that decides which packages there are. The card plays no part in it. */
export type Ingredients = Pick<Plan, "suite" | "stack" | "simulator" | "addOns" | "apps" | "packages">;

export interface LayerRecipe extends Omit<LayerContents, "env"> {
  /** Also the name of its group of packages in a lock. */
  name: string;
  title: string;
}

const nothing = { packages: [], prune: [], keep: [], compile: [], files: [], hold: [] };

/** The layers that dpkg installs, from shared to specific. */
export function layerRecipes({ suite, stack, simulator, addOns, apps, packages }: Ingredients): LayerRecipe[] {
  const layer = (name: string, title: string, ...parts: Omit<LayerContents, "env">[]): LayerRecipe => ({
    name,
    title,
    packages: parts.flatMap((part) => part.packages),
    prune: parts.flatMap((part) => part.prune),
    keep: parts.flatMap((part) => part.keep),
    compile: parts.flatMap((part) => part.compile),
    files: parts.flatMap((part) => part.files),
    hold: parts.flatMap((part) => part.hold),
    setup: parts.flatMap((part) => part.setup ?? []).join("\n"),
  });
  // A simulator's `env` is for the simulated level alone, so only its files are taken.
  return [
    layer("base", `Debian ${suite.name}`, suite),
    layer("stack", stack.name, stack, simulator ?? nothing),
    ...addOns.map((addOn) => layer(`add-on:${addOn.feature}`, addOn.feature, addOn)),
    ...apps.map((app) => layer(`app:${app.name}`, app.name, app)),
    ...(packages.length > 0 ? [layer("packages", packages.join(", "), { ...nothing, packages })] : []),
  ];
}

export function targetCompilations({ addOns }: Ingredients): Compilation[] {
  return addOns.flatMap((addOn) => addOn.compileForTarget);
}

export const fakerootGroup = "fakeroot";

export function toolsGroup({ name }: Compilation): string {
  return `tools:${name}`;
}

export function packageRequest(ingredients: Ingredients): PackageRequest {
  const layers = layerRecipes(ingredients);
  const compilations = [...layers.flatMap(({ compile }) => compile), ...targetCompilations(ingredients)];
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
    groups: [
      ...layerGroups,
      { name: fakerootGroup, on: "base", packages: ["fakeroot"] },
      ...compilations.map((compilation) => ({
        name: toolsGroup(compilation),
        on: "base",
        packages: compilation.tools,
      })),
    ],
    sources: compilations.flatMap(({ source }) => source ?? []),
    bounds: stack.bounds,
  };
}
