import type { Lock } from "../lock/lock.ts";
import type { LayerRecipe } from "../plan/recipe.ts";
import { groupOf } from "../sources/debian/debian-source.ts";
import { anyOf } from "./prune-rules.ts";

/** Each recipe with only those trims that no later layer objects to, by bringing or naming a package. */
export function withTrimsInForce(recipes: LayerRecipe[], lock: Lock): LayerRecipe[] {
  return recipes.map((recipe, index) => {
    if (recipe.trim.length === 0) return recipe;
    const later = recipes
      .slice(index + 1)
      .flatMap(({ name, packages }) => [...packages, ...groupOf(lock, name).map((item) => item.name)]);
    const trim = recipe.trim.filter((one) => !later.some((name) => anyOf([one.package, ...one.unless]).test(name)));
    return { ...recipe, trim };
  });
}
