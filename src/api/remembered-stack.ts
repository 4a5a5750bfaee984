import { hostname } from "node:os";
import * as z from "zod";
import { keyOf } from "../base/digest.ts";
import type { AppProfile } from "../catalog/app-profile.ts";
import type { HostGpu } from "../host/host-facts.ts";
import type { Store } from "../store/store.ts";

const choice = z.object({ stack: z.string() });

// A home folder may be shared between machines.
const keyFor = ({ slot, deviceId }: HostGpu, apps: AppProfile[]): string =>
  keyOf(hostname(), slot, deviceId, ...apps.map(({ name }) => name));

/** The stack that passed on this card after the first choice had failed: with these apps, else with none. */
export async function rememberedStack(store: Store, card: HostGpu, apps: AppProfile[]): Promise<string | undefined> {
  const read = async (key: string): Promise<string | undefined> =>
    (await store.readRecord("choices", key, choice))?.stack;
  return (await read(keyFor(card, apps))) ?? read(keyFor(card, []));
}

export function rememberStack(store: Store, card: HostGpu, apps: AppProfile[], stack: string): Promise<void> {
  return store.writeRecord("choices", keyFor(card, apps), { stack });
}
