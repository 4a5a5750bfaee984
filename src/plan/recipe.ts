import { findNamed } from "../base/known-name.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Compilation } from "../catalog/compilation.ts";
import type { EmulatorProfile } from "../catalog/emulator-profile.ts";
import type { LayerContents } from "../catalog/layer-contents.ts";
import type { Plan } from "./plan.ts";
import { hasPython, pythonLayer, wheelTools } from "./python.ts";

/** The part of a plan that decides which packages there are. The card plays no part in it. */
export interface Ingredients extends Pick<Plan, "suite" | "simulator" | "addOns" | "apps" | "packages"> {
  stack: Omit<LayerContents, "env"> & Pick<Plan["stack"], "name" | "icd" | "bounds" | "alsoFrom">;
  /** The user's Python requirements. */
  pip?: string[];
}

export interface LayerRecipe extends Omit<LayerContents, "env"> {
  /** Also the name of its group of packages in a lock. */
  name: string;
  title: string;
}

const nothing = { packages: [], prune: [], keep: [], trim: [], compile: [], files: [], hold: [] };

/** An emulator is locked as a stack would be that had its compilation and nothing else. */
export function emulatorIngredients({ name, suite, compile }: EmulatorProfile, { suites }: Catalog): Ingredients {
  const stack = { ...nothing, name, bounds: {}, compile: [compile] };
  return { suite: findNamed("suite", suite, suites), stack, addOns: [], apps: [], packages: [] };
}

/** The layers that dpkg installs, from shared to specific. */
export function layerRecipes(ingredients: Ingredients): LayerRecipe[] {
  const { suite, stack, simulator, addOns, apps, packages } = ingredients;
  const layer = (name: string, title: string, ...parts: Omit<LayerContents, "env">[]): LayerRecipe => ({
    name,
    title,
    packages: parts.flatMap((part) => part.packages),
    prune: parts.flatMap((part) => part.prune),
    keep: parts.flatMap((part) => part.keep),
    trim: parts.flatMap((part) => part.trim),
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
    ...(hasPython(ingredients) ? [layer("python", "Python", { ...nothing, ...pythonLayer })] : []),
  ];
}

export function targetCompilations({ addOns }: Ingredients): Compilation[] {
  return addOns.flatMap((addOn) => addOn.compileForTarget);
}

export const fakerootGroup = "fakeroot";

export function toolsGroup({ name }: Pick<Compilation, "name">): string {
  return `tools:${name}`;
}

/** What the resolver's image has above the base. */
export const resolverRecipe: LayerRecipe = {
  ...nothing,
  name: toolsGroup(wheelTools),
  title: "pip",
  packages: wheelTools.tools,
};

export function borrowedGroup({ name, borrow }: Compilation): string | undefined {
  return borrow && `unpacked:${borrow.suite}:${name}`;
}

/** The suite of a `borrowedGroup`, and nothing for any other group. */
export function lenderOf(group: string): string | undefined {
  return /^unpacked:([^:]+):/.exec(group)?.[1];
}
