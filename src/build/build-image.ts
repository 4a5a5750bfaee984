import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Reporter } from "../base/reporter.ts";
import { formatBytes } from "../base/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Lock } from "../lock/lock.ts";
import type { Image, Layer } from "../oci/image.ts";
import { rootFolder, rootKey } from "../oci/root-folder.ts";
import type { Plan } from "../plan/plan.ts";
import type { Ingredients } from "../plan/recipe.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { SourceClients } from "../sources/source.ts";
import type { Store } from "../store/store.ts";
import { assembleImage } from "./assemble-image.ts";
import type { StoredTools } from "./host-tools/stored-tools.ts";
import { recordImage } from "./record-image.ts";
import { findResult } from "./step-results.ts";
import { compilationStep, layerSteps, type Step } from "./steps.ts";

export interface BuildServices extends SourceClients {
  catalog: Catalog;
  store: Store;
  runtime: Runtime;
  tools: StoredTools;
  reporter: Reporter;
  /** Stored layers are not checked for damage, which then shows as the error `damaged-store`. */
  isTrusting?: boolean;
}

/** The plan's image, building only the layers that the store lacks. */
export async function buildImage(plan: Plan, lock: Lock, services: BuildServices): Promise<Image> {
  return assembleImage(plan, await obtainLayers(layerSteps(plan, lock, services.catalog), plan, lock, services));
}

/** The folder in the store that holds what the ingredients compile, laid out as under `/`. */
export async function buildApart(ingredients: Ingredients, lock: Lock, services: BuildServices): Promise<string> {
  const steps = ingredients.stack.compile.map((compilation) =>
    compilationStep(compilation, ingredients, lock, services.catalog),
  );
  const { store } = services;
  // Its compiler is a sixth of an image's size, and is needed once.
  const temporary = steps
    .flatMap(({ packages }) => packages.map(({ sha256 }) => sha256))
    .filter((key) => !existsSync(join(store.root, "downloads", key)));
  const layers = await obtainLayers(steps, ingredients, lock, { ...services, isTrusting: false });
  const fetched = temporary.filter((key) => existsSync(join(store.root, "downloads", key)));
  if (fetched.length > 0) await (await import("../store/prune.ts")).giveUp(store, "downloads", fetched);
  await recordImage(store, { id: `sha256:${rootKey({ layers })}`, tag: ingredients.stack.name, layers }, {});
  return rootFolder(store, { layers });
}

const largeStore = 10e9;

async function obtainLayers(
  steps: Step[],
  { suite }: Ingredients,
  lock: Lock,
  services: BuildServices,
): Promise<Layer[]> {
  const { store, reporter } = services;
  const stored = await Promise.all(steps.map((step) => findResult(store, step, services.isTrusting)));
  if (stored.every((layer) => layer !== undefined)) return stored;

  const { runSteps } = await import("./run-steps.ts");
  const layers = await store.exclusively(
    `${store.root} image ${steps.at(-1)?.key}`,
    () => runSteps(steps, suite, lock, services),
    () => reporter.note("waiting for another gpuenv that is building the same image"),
  );
  const size = (await import("../store/measure.ts")).roughSize(store.root);
  if (size > largeStore) {
    const advice =
      "gpuenv prune --dry-run shows what is in it, and gpuenv prune --older-than 30d frees what is not used";
    reporter.warn(`the store has grown to more than ${formatBytes(size)}: ${advice}`);
  }
  return layers;
}
