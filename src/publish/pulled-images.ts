import * as z from "zod";
import { digest, digestOf, keyOf } from "../base/digest.ts";
import type { Image } from "../oci/image.ts";
import { findLayer } from "../oci/layers.ts";
import { imageTag } from "../plan/image-settings.ts";
import type { Plan } from "../plan/plan.ts";
import type { Store } from "../store/store.ts";

export interface PulledImage {
  image: Image;
  /** Of the lock that its publisher says it was built from. */
  lockHash?: string;
}

// Lazy, since every run looks for a record and few find one.
const record = z.lazy(() =>
  z.object({
    id: digest,
    configuration: z.string(),
    env: z.record(z.string(), z.string()),
    layers: z.array(z.object({ digest, size: z.int() })),
    lockHash: z.string().optional(),
  }),
);

const keyFor = (plan: Plan): string => keyOf(imageTag(plan));

/** Later commands use a pulled image in place of building one, until `build` makes one here. */
export function rememberPulled(store: Store, plan: Plan, { image, lockHash }: PulledImage): Promise<void> {
  return store.writeRecord("pulls", keyFor(plan), record.parse({ ...image, lockHash }));
}

export function forgetPulled(store: Store, plan: Plan): Promise<void> {
  return store.remove("pulls", keyFor(plan));
}

export async function findPulled(store: Store, plan: Plan, isTrusting?: boolean): Promise<PulledImage | undefined> {
  const found = await store.readRecord("pulls", keyFor(plan), record);
  if (!found || digestOf(found.configuration) !== found.id) return undefined;
  const layers = await Promise.all(found.layers.map((layer) => findLayer(store, layer, isTrusting)));
  if (!layers.every((layer) => layer !== undefined)) return undefined;
  const { id, configuration, env, lockHash } = found;
  return { image: { id, configuration, env, layers, tag: imageTag(plan) }, lockHash };
}
