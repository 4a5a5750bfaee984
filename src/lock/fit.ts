import { type Ingredients, packageRequest } from "../plan/recipe.ts";
import { choiceOf, inputsOf, type Lock } from "./lock.ts";
import { choiceDifference } from "./lock-changes.ts";

export interface Fit {
  lock: Lock;
  /** Empty when the lock fits. */
  difference: string[];
}

/** The lock that comes nearest to these ingredients. */
export function nearestLock(locks: Lock[], ingredients: Ingredients): Fit | undefined {
  const distance = ({ lock, difference }: Fit): number =>
    difference.length + (lock.choice.stack === ingredients.stack.name ? 0 : 1000);
  const fits = locks.map((lock) => {
    const difference = choiceDifference(lock.choice, choiceOf(ingredients));
    return { lock, difference: difference.length > 0 ? difference : missingFrom(lock, ingredients) };
  });
  return fits.sort((a, b) => distance(a) - distance(b))[0];
}

/** Profiles change between releases. A lock serves for as long as it holds what they ask for. */
function missingFrom(lock: Lock, ingredients: Ingredients): string[] {
  const { suite, groups, sources } = packageRequest(ingredients);
  const isComplete = groups.every(({ name }) => lock.groups[name]);
  if (isComplete && lock.inputs === inputsOf(ingredients)) return [];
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
