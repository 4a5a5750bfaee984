import { digestOf } from "../base/digest.ts";
import type { Image } from "../oci/image.ts";
import type { Ingredients } from "../plan/recipe.ts";
import type { DebianPart } from "../sources/debian/locked-packages.ts";
import { configurationOf } from "./assemble-image.ts";
import type { BuildServices } from "./build-image.ts";
import { runSteps } from "./run-steps.ts";
import { resolverSteps } from "./steps.ts";

/** The suite's base with the locked Python and pip. Every stack of a suite shares it. */
export async function buildResolverImage(
  ingredients: Ingredients,
  lock: DebianPart,
  services: BuildServices,
): Promise<Image> {
  const layers = await runSteps(resolverSteps(ingredients, lock, services.catalog), ingredients.suite, lock, services);
  const env = { PATH: "/usr/bin", LANG: "C.UTF-8" };
  const configuration = configurationOf(layers, env, { Labels: {} });
  return { id: digestOf(configuration), configuration, layers, env, tag: `pip-${ingredients.suite.name}` };
}
