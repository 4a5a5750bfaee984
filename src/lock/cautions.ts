import type { Catalog } from "../catalog/catalog.ts";
import { isNamed } from "../catalog/library-profile.ts";
import { isAmong, selects } from "../catalog/support.ts";
import type { Plan } from "../plan/plan.ts";
import { layerRecipes } from "../plan/recipe.ts";
import { groupOf } from "../sources/debian/debian-source.ts";
import type { Lock } from "./lock.ts";

/** The warnings for an image's packages that compute wrongly. It goes by the lock, so dependencies count. */
export function cautionsFor(plan: Plan, lock: Lock, { libraries }: Catalog): string[] {
  const installed = layerRecipes(plan).flatMap(({ name }) => groupOf(lock, name));
  return libraries
    .flatMap(({ cautions }) => cautions)
    .filter((caution) => selects(caution, plan.gpu) && (!caution.stacks || isAmong(plan.stack, caution.stacks)))
    .filter((caution) => installed.some(({ name }) => isNamed(caution.package, name)))
    .map(({ warning }) => warning);
}
