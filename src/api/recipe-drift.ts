import * as z from "zod";
import { digestOf, keyOf } from "../base/digest.ts";
import { shippedPath } from "../base/installation.ts";
import { listOf } from "../base/wording.ts";
import { builderDigest } from "../build/builder-digest.ts";
import { layerSteps } from "../build/steps.ts";
import { readAssets } from "../catalog/assets.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Lock } from "../lock/lock.ts";
import type { RecipeDigests } from "../lock/lock-file.ts";
import type { Image } from "../oci/image.ts";
import { imageEnv } from "../plan/image-settings.ts";
import type { Plan } from "../plan/plan.ts";
import type { Store } from "../store/store.ts";

const short = (content: unknown): string => keyOf(content).slice(0, 16);

/** All that decides an image besides its lock, in parts that a user can look up. `plans` are the cards of one lock. */
export function recipeDigests(plans: [Plan, ...Plan[]], lock: Lock, catalog: Catalog): RecipeDigests {
  const builder = readAssets({ assetFolders: [shippedPath("images")] }, ["builder"]).map(({ path }) => path);
  const parts = new Map<string, Map<string, string>>();
  parts.set("gpuenv's builder", new Map([["source", builderDigest()]]));
  const layers = layerSteps(plans[0], lock, catalog);
  for (const step of layers.flatMap((layer) => [layer, ...(layer.kind === "install" ? layer.compiled : [])])) {
    for (const [path, content] of Object.entries(step.inputs)) {
      const folder = /^assets\/([^/]+\/[^/]+(?=\/)|[^/]+)/.exec(path)?.[1];
      const own = builder.includes(path) ? "gpuenv's build scripts" : `the profile for ${step.doing}`;
      const part = folder ? `the files in ${folder}` : own;
      parts.set(part, (parts.get(part) ?? new Map()).set(path, digestOf(content)));
    }
  }
  return {
    parts: Object.fromEntries([...parts].map(([part, files]) => [part, short([...files])])),
    cards: Object.fromEntries(plans.map((plan) => [plan.gpu.gfx, short(imageEnv(plan))])),
  };
}

/** Says why the same lock gives another image ID here, if it does. */
export function driftWarning(
  path: string,
  recorded: RecipeDigests | undefined,
  now: RecipeDigests,
): string | undefined {
  const mend = "gpuenv lock --update --keep-versions records those in use here";
  if (!recorded)
    return `${path} is from a gpuenv that did not record its profiles and build scripts. The packages are the same, but the image ID may differ; ${mend}`;
  const differing = [
    ...Object.keys({ ...now.parts, ...recorded.parts }).filter((part) => now.parts[part] !== recorded.parts[part]),
    ...Object.entries(now.cards)
      .filter(([gfx, digest]) => (recorded.cards[gfx] ?? digest) !== digest)
      .map(([gfx]) => `the variables that the profiles set for ${gfx}`),
  ];
  if (differing.length === 0) return undefined;
  return `the image ID may differ from the one that ${path} was written for, since these differ here: ${listOf(differing, "and")}. Look in your own profiles, and compare gpuenv's version; ${mend}`;
}

const keptWarning = z.object({ warning: z.string().optional() });

/** `driftWarning` for an image. It is kept, so that a warm run does not read and hash every asset twice. */
export async function driftOf(
  { path, recipe }: { path: string; recipe?: RecipeDigests },
  { plan, lock, image }: { plan: Plan; lock: Lock; image: Image },
  { store, catalog }: { store: Store; catalog: Catalog },
): Promise<string | undefined> {
  const key = keyOf("drift", path, recipe, image.id);
  const kept = await store.readRecord("proofs", key, keptWarning);
  if (kept) return kept.warning;
  const warning = driftWarning(path, recipe, recipeDigests([plan], lock, catalog));
  await store.writeRecord("proofs", key, { warning });
  return warning;
}
