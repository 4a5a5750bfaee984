import { existsSync } from "node:fs";
import { shippedPath } from "../base/installation.ts";
import { findNamed } from "../base/known-name.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { emulatorIngredients, type Ingredients } from "../plan/recipe.ts";
import { type Lock, sources } from "./lock.ts";
import { readLockFile } from "./lock-file.ts";

/** Each stack that is built, alone and with each of its add-ons. */
export function builtInIngredients({ stacks, suites, simulators }: Catalog): Ingredients[] {
  return stacks
    .filter(({ notBuilt }) => !notBuilt)
    .flatMap((stack) => {
      const suite = findNamed("suite", stack.suite, suites);
      const simulator = simulators.find(({ name }) => name === stack.simulator);
      const choices = [[], ...stack.addOns.map((addOn) => [addOn])];
      return choices.map((addOns) => ({ suite, stack, simulator, addOns, apps: [], packages: [] }));
    });
}

export function shippedLockPath({ stack, addOns }: Pick<Ingredients, "stack" | "addOns">): string {
  return shippedPath("images/locks", `${[stack.name, ...addOns.map(({ feature }) => feature)].join("+")}.lock`);
}

/** The shipped lock for the stack and its add-ons. It holds no apps or extra packages. */
export async function shippedLock(ingredients: Ingredients): Promise<Lock | undefined> {
  const file = shippedLockPath(ingredients);
  const lock = existsSync(file) ? (await readLockFile(file)).environments[0] : undefined;
  return lock?.suite === ingredients.suite.name ? lock : undefined;
}

/** All that has a shipped lock. */
export function shippedIngredients(catalog: Catalog): Ingredients[] {
  return [
    ...builtInIngredients(catalog),
    ...catalog.emulators.map((emulator) => emulatorIngredients(emulator, catalog)),
  ];
}

/** Whether these locks choose no file that gpuenv's own do not. */
export async function holdsOnlyShippedFiles(locks: Lock[], catalog: Catalog): Promise<boolean> {
  const hashesIn = (lock: Lock | undefined): string[] =>
    sources.flatMap((source) => (lock ? source.filesIn(lock) : [])).map(({ sha256 }) => sha256);
  const shipped = new Set((await Promise.all(builtInIngredients(catalog).map(shippedLock))).flatMap(hashesIn));
  return locks.flatMap(hashesIn).every((hash) => shipped.has(hash));
}
