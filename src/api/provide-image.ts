import { Failure, GpuenvError } from "../base/errors.ts";
import { buildImage, type Workshop } from "../build/build-image.ts";
import type { Lock } from "../lock/lock.ts";
import { resolveLock, StoredLock } from "../lock/locker.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { chooseLock, type LockChoice, type LockRules } from "../project/choose-lock.ts";

export interface ImageRules extends LockRules {
  allowExpired: boolean;
}

export interface LockedImage {
  image: Image;
  lock: Lock;
}

type Locking = Pick<Workshop, "store" | "debian" | "reporter">;

/** The plan's lock: a written one, else one that is resolved now and kept in the store. */
export async function provideLock(plan: Plan, rules: ImageRules, locking: Locking): Promise<Lock> {
  return settle(plan, await chooseAndWarn(plan, rules, locking), rules, locking);
}

export async function provideImage(plan: Plan, rules: ImageRules, workshop: Workshop): Promise<LockedImage> {
  const { store, reporter, debian } = workshop;
  const choice = await chooseAndWarn(plan, rules, workshop);
  const isBinding = choice.origin === "project" || rules.frozen;
  const lock = await settle(plan, choice, rules, workshop);
  try {
    return { lock, image: await buildImage(plan, lock, workshop) };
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
    const resolve = (): Promise<Lock> => resolveLock(plan, { debian, allowExpired: rules.allowExpired });
    const fresh = await new StoredLock(store, plan, choice.like).obtain(resolve, lock);
    return { lock: fresh, image: await buildImage(plan, fresh, workshop) };
  }
}

async function chooseAndWarn(plan: Plan, rules: LockRules, { reporter }: Locking): Promise<LockChoice> {
  const choice = await chooseLock(plan, rules);
  for (const warning of choice.warnings) reporter.warn(warning);
  return choice;
}

async function settle(plan: Plan, choice: LockChoice, rules: ImageRules, { store, debian }: Locking): Promise<Lock> {
  const { origin, lock, like } = choice;
  if (lock && (origin === "project" || rules.frozen)) return lock;
  const stored = new StoredLock(store, plan, like);
  // A shipped lock has a stored successor once its files have left the archives.
  if (lock) return (await stored.read()) ?? lock;
  return stored.obtain(() => resolveLock(plan, { debian, allowExpired: rules.allowExpired }, like));
}
