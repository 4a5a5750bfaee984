import { join } from "node:path";
import { Failure, GpuenvError } from "../base/errors.ts";
import { buildApart, buildImage } from "../build/build-image.ts";
import type { EmulatorProfile } from "../catalog/emulator-profile.ts";
import type { Lock, Provenance } from "../lock/lock.ts";
import { resolveLock, StoredLock } from "../lock/locker.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { emulatorIngredients, type Ingredients } from "../plan/recipe.ts";
import { chooseLock, type LockChoice, type LockRules } from "../project/choose-lock.ts";
import type { Mount } from "../runtime/runtime.ts";
import type { Resolving } from "../sources/source.ts";
import type { Services } from "./services.ts";

export type LockedImage = { image: Image; lock: Lock; provenance: Provenance };
type Locking = Resolving & Pick<Services, "store" | "reporter">;

/** The plan's lock: a written one, else one that is resolved now and kept in the store. */
export async function provideLock(plan: Plan, rules: LockRules, locking: Locking): Promise<Lock> {
  return settle(plan, await chooseAndWarn(plan, rules, locking), rules, locking);
}

export function provideImage(plan: Plan, rules: LockRules, services: Services): Promise<LockedImage> {
  return withLock(plan, rules, services, async (lock) => {
    const provenance: Provenance = rules.trustLock ? "trusted" : "shown";
    const building = { ...services, provenance };
    return { lock, provenance, image: await buildImage(plan, lock, building) };
  });
}

/** The emulator's files, which are compiled on first need. A project's lock has no say in them. */
export async function provideEmulator(emulator: EmulatorProfile, frozen: boolean, services: Services): Promise<Mount> {
  const ingredients = emulatorIngredients(emulator, services.catalog);
  const build = (lock: Lock): Promise<string> => buildApart(ingredients, lock, services);
  const root = await withLock(ingredients, { chosenByFlags: false, frozen }, services, build);
  return { source: join(root, emulator.folder), target: emulator.folder, readOnly: true };
}

/** Where a file of a lock that does not bind has left the archives, `build` is tried again with a fresh lock. */
async function withLock<T>(
  plan: Ingredients,
  rules: LockRules,
  services: Services,
  build: (lock: Lock) => Promise<T>,
): Promise<T> {
  const { store, reporter } = services;
  const choice = await chooseAndWarn(plan, rules, services);
  const isBinding = choice.origin === "project" || rules.frozen;
  const lock = await settle(plan, choice, rules, services);
  try {
    return await build(lock);
  } catch (error) {
    if (!(error instanceof GpuenvError) || error.code !== "file-unavailable") throw error;
    if (isBinding) {
      const next = choice.origin === "project" ? "run gpuenv lock --update" : "leave out --frozen";
      throw new Failure(error.code, error.message, {
        hint: `${next} to take today's versions, or ${error.hint}`,
        cause: error,
      });
    }
    reporter.warn(`${error.message}; resolving the packages afresh, which gives another image ID`);
    const resolve = (): Promise<Lock> => resolveLock(plan, services);
    const fresh = await new StoredLock(store, plan, choice.like).obtain(resolve, lock);
    return build(fresh);
  }
}

async function chooseAndWarn(plan: Ingredients, rules: LockRules, { reporter }: Locking): Promise<LockChoice> {
  const choice = await chooseLock(plan, rules);
  for (const warning of choice.warnings) reporter.warn(warning);
  return choice;
}

async function settle(plan: Ingredients, choice: LockChoice, rules: LockRules, locking: Locking): Promise<Lock> {
  const { origin, lock, like } = choice;
  if (lock && (origin === "project" || rules.frozen)) return lock;
  const stored = new StoredLock(locking.store, plan, like);
  // A shipped lock has a stored successor once its files have left the archives.
  if (lock) return (await stored.read()) ?? lock;
  return stored.obtain(() => resolveLock(plan, locking, like));
}
