import { existsSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import * as z from "zod";
import { keyOf } from "../base/digest.ts";
import type { AppProfile } from "../catalog/app-profile.ts";
import type { HostGpu } from "../host/host-facts.ts";
import { shippedLockPath } from "../lock/shipped-locks.ts";
import type { Context } from "./context.ts";

/** gpuenv 0.1.0 wrote `stack` alone. */
const choice = z.object({ stack: z.string(), failed: z.array(z.string()).optional(), basis: z.string().optional() });

export interface Remembered {
  stack: string;
  /** It is known that the stacks themselves failed, and not that the host kept them from the card. */
  isProven: boolean;
}

// A home folder may be shared between machines.
const keyFor = ({ slot, deviceId }: HostGpu, apps: AppProfile[]): string =>
  keyOf(hostname(), slot, deviceId, ...apps.map(({ name }) => name));

/** Changes with the kernel, and with the profile or the shipped packages of any of these stacks and apps. */
async function basisOf(context: Context, card: HostGpu, apps: AppProfile[], names: string[]): Promise<string> {
  const { kernel, amdgpuVersion } = await context.host();
  const catalog = await context.catalog();
  // A plan's apps are fitted to its stack.
  const profiles = apps.map((app) => catalog.apps.find(({ name }) => name === app.name));
  const stacks = catalog.stacks.filter(({ name }) => names.includes(name));
  const locks = stacks
    .flatMap((stack) => [[], stack.addOns].map((addOns) => shippedLockPath({ stack, addOns })))
    .map((file) => existsSync(file) && readFileSync(file, "utf8"));
  return keyOf(kernel, amdgpuVersion, card.profile?.quirks, stacks, locks, profiles);
}

/** The stack that passed on this card after the first choice had failed: with these apps, else with none. */
export async function rememberedStack(
  context: Context,
  card: HostGpu,
  apps: AppProfile[],
): Promise<Remembered | undefined> {
  for (const some of [apps, []]) {
    const found = await context.store().readRecord("choices", keyFor(card, some), choice);
    if (!found) continue;
    const { stack, failed, basis } = found;
    if (!failed) return { stack, isProven: false };
    if (basis === (await basisOf(context, card, some, [...failed, stack]))) return { stack, isProven: true };
  }
  return undefined;
}

export async function rememberStack(
  context: Context,
  card: HostGpu,
  apps: AppProfile[],
  { stack, failed }: { stack: string; failed: string[] },
): Promise<void> {
  const basis = await basisOf(context, card, apps, [...failed, stack]);
  await context.store().writeRecord("choices", keyFor(card, apps), { stack, failed, basis });
}

export async function forgetStack(context: Context, card: HostGpu, apps: AppProfile[]): Promise<void> {
  for (const some of [apps, []]) await context.store().remove("choices", keyFor(card, some));
}
