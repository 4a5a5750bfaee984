import type { Reporter } from "../base/reporter.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Lock } from "../lock/lock.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { SourceClients } from "../sources/source.ts";
import type { Store } from "../store/store.ts";
import { assembleImage } from "./assemble-image.ts";
import { findResult } from "./step-results.ts";
import { layerSteps } from "./steps.ts";

export interface BuildServices extends SourceClients {
  catalog: Catalog;
  store: Store;
  runtime: Runtime;
  reporter: Reporter;
}

/** The plan's image, building only the layers that the store lacks. */
export async function buildImage(plan: Plan, lock: Lock, services: BuildServices): Promise<Image> {
  const { catalog, store, reporter } = services;
  const steps = layerSteps(plan, lock, catalog);
  const stored = await Promise.all(steps.map((step) => findResult(store, step)));
  if (stored.every((layer) => layer !== undefined)) return assembleImage(plan, stored);

  const { runSteps } = await import("./run-steps.ts");
  const layers = await store.exclusively(
    `${store.root} image ${steps.at(-1)?.key}`,
    () => runSteps(steps, plan.suite, lock, services),
    () => reporter.note("waiting for another gpuenv that is building the same image"),
  );
  return assembleImage(plan, layers);
}
