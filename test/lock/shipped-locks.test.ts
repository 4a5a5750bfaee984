import { expect, it } from "vitest";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { inputsOf } from "../../src/lock/lock.ts";
import { shippedIngredients, shippedLock } from "../../src/lock/shipped-locks.ts";

const environments = shippedIngredients(await loadCatalog());

it.each(environments.map((item) => [item.stack.name, item.addOns.length, item]))(
  "ships a lock that fits the profile of %s with %i add-ons (npm run locks refreshes it)",
  async (_, __, ingredients) => {
    expect((await shippedLock(ingredients))?.inputs).toBe(inputsOf(ingredients));
  },
);
