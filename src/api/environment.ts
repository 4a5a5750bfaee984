import { join } from "node:path";
import { recordImage } from "../build/record-image.ts";
import type { EmulatorProfile } from "../catalog/emulator-profile.ts";
import { entriesOf } from "../host/system-files.ts";
import type { Lock } from "../lock/lock.ts";
import { imageName, summariseImage } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { bindingLock } from "../project/choose-lock.ts";
import { findPulled } from "../publish/pulled-images.ts";
import type { Mount } from "../runtime/runtime.ts";
import type { Subject } from "../verify/level-run.ts";
import type { Context } from "./context.ts";
import { type Choosing, chosenIn, lockRules, planHere } from "./planning.ts";
import { requireSupportedPlatform } from "./platform.ts";
import { type LockedImage, provideEmulator, provideImage, provideLock } from "./provide-image.ts";
import type { BuildResult } from "./results.ts";
import { openServices, resolvingWith, type Services } from "./services.ts";

export interface Environment extends Subject {
  /** Missing for a pulled image, which has `lockHash` at most. */
  lock?: Lock;
  lockHash?: string;
}

/** The plan for a use case that goes on to build or run. */
export function planToRun(context: Context, choice: Choosing): Promise<Plan> {
  requireSupportedPlatform(process.platform, process.arch);
  return planHere(context, choice);
}

/** The plan's image and what runs it: the image that `up --pull` brought, else one that is built if need be. */
export async function prepareEnvironment(context: Context, choice: Choosing, plan: Plan): Promise<Environment> {
  const pulled = await findPulled(context.store(), plan, choice.isTrusting);
  const lock = pulled && (await bindingLock(plan, await lockRules(context, choice)));
  const lockHash = lock && (await import("../lock/lock-schema.ts")).hashOf(lock);
  if (!pulled || (lock && lockHash !== pulled.lockHash)) return buildEnvironment(context, choice, plan);
  await recordImage(context.store(), pulled.image, { project: (await context.project())?.folder });
  return { ...pulled, ...(await surroundings(context, choice, plan, await openServices(context, choice, "pulled"))) };
}

export async function buildEnvironment(
  context: Context,
  choice: Choosing,
  plan: Plan,
): Promise<Environment & LockedImage> {
  const services = await openServices(context, choice);
  // A first run may need Debian's indexes before it gets to a build step.
  if (entriesOf(join(services.store.root, "steps")).length === 0) await services.runtime.prepare();
  const provided = await provideImage(plan, await lockRules(context, choice), services);
  await recordImage(services.store, provided.image, {
    lock: provided.lock,
    project: (await context.project())?.folder,
  });
  return { ...provided, ...(await surroundings(context, choice, plan, services)) };
}

/** All of an environment but its image. */
export async function surroundings(
  context: Context,
  { frozen = false }: Choosing,
  plan: Plan,
  services: Services,
): Promise<Omit<Subject, "image">> {
  const mountEmulator = (emulator: EmulatorProfile): Promise<Mount> => provideEmulator(emulator, frozen, services);
  return { plan, host: await context.host(), runtime: services.runtime, mountEmulator };
}

/** The plan's lock, with nothing built. */
export async function lockFor(context: Context, choice: Choosing, plan: Plan): Promise<Lock> {
  const locking = { ...resolvingWith(context, choice), store: context.store(), reporter: context.reporter };
  return provideLock(plan, await lockRules(context, choice), locking);
}

export function builtIn({ plan, image }: Environment): BuildResult {
  return { ...chosenIn(plan), image: summariseImage(image), loadsAs: imageName(image) };
}
