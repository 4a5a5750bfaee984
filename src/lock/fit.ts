import type { Ingredients } from "../plan/recipe.ts";
import { choiceOf, inputsOf, type Lock, sources } from "./lock.ts";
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
    if (difference.length > 0) return { lock, difference };
    const isSameRequest = lock.inputs === inputsOf(ingredients);
    return { lock, difference: sources.flatMap((source) => source.missingFrom(lock, ingredients, isSameRequest)) };
  });
  return fits.sort((a, b) => distance(a) - distance(b))[0];
}
