import { environmentFlags } from "../cli/flags.ts";
import { debianClient, openWorkshop } from "../cli/toolkit.ts";
import type { HostFacts } from "../host/host-facts.ts";
import type { Lock } from "../lock/lock.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { bindingLock, type LockRules } from "../project/choose-lock.ts";
import { findPulled } from "../publish/pulled-images.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Context } from "./context.ts";
import { lockRules, planHere } from "./planning.ts";
import { requireSupportedPlatform } from "./platform.ts";
import { type ImageRules, type LockedImage, provideImage, provideLock } from "./provide-image.ts";

export interface Environment {
  image: Image;
  /** Missing for a pulled image, which has `lockHash` at most. */
  lock?: Lock;
  lockHash?: string;
  plan: Plan;
  host: HostFacts;
  runtime: Runtime;
}

/** The plan for a command that goes on to build or run. */
export function planToRun(context: Context, flags: unknown): Promise<Plan> {
  requireSupportedPlatform(process.platform, process.arch);
  return planHere(context, flags);
}

/** The plan's image and what runs it: the image that `up --pull` brought, else one that is built if need be. */
export async function prepareEnvironment(
  context: Context,
  flags: unknown,
  plan: Plan,
  overrides: Partial<LockRules> = {},
): Promise<Environment> {
  const pulled = await findPulled(context.store(), plan);
  const lock = pulled && (await bindingLock(plan, { ...(await lockRules(context, flags)), ...overrides }));
  const lockHash = lock && (await import("../lock/lock-schema.ts")).hashOf(lock);
  if (!pulled || (lock && lockHash !== pulled.lockHash)) return buildEnvironment(context, flags, plan, overrides);
  const { runtime } = await openWorkshop(context, flags);
  return { ...pulled, plan, host: await context.host(), runtime };
}

export async function buildEnvironment(
  context: Context,
  flags: unknown,
  plan: Plan,
  overrides: Partial<LockRules> = {},
): Promise<Environment & LockedImage> {
  const workshop = await openWorkshop(context, flags);
  const provided = await provideImage(plan, { ...(await imageRules(context, flags)), ...overrides }, workshop);
  return { ...provided, plan, host: await context.host(), runtime: workshop.runtime };
}

/** The plan's lock, with nothing built. */
export async function lockFor(context: Context, flags: unknown, plan: Plan): Promise<Lock> {
  const locking = { store: context.store(), debian: debianClient(context), reporter: context.reporter };
  return provideLock(plan, await imageRules(context, flags), locking);
}

async function imageRules(context: Context, flags: unknown): Promise<ImageRules> {
  return {
    ...(await lockRules(context, flags)),
    allowExpired: environmentFlags.parse(flags).allowExpiredIndex,
  };
}
