import * as z from "zod";
import { digest } from "../base/digest.ts";
import type { Layer } from "../oci/image.ts";
import { findLayer } from "../oci/layers.ts";
import type { Store } from "../store/store.ts";
import type { Step } from "./steps.ts";

const stepRecord = z.object({ digest, size: z.int() });

/** The tar that the step gave before, if the store still has it whole. */
export async function findResult(store: Store, { key }: Step, isTrusting?: boolean): Promise<Layer | undefined> {
  const record = await store.readRecord("steps", key, stepRecord);
  return record && findLayer(store, record, isTrusting);
}

export function recordResult(store: Store, { key }: Step, { digest, size }: Layer): Promise<void> {
  return store.writeRecord("steps", key, { digest, size });
}
