import { join } from "node:path";
import { Failure, GpuenvError } from "../base/errors.ts";
import { countOf } from "../base/wording.ts";
import { buildApart, buildImage } from "../build/build-image.ts";
import type { EmulatorProfile } from "../catalog/emulator-profile.ts";
import { cautionsFor } from "../lock/cautions.ts";
import { type Lock, sources } from "../lock/lock.ts";
import { versionChanges } from "../lock/lock-changes.ts";
import { resolveLock, StoredLock } from "../lock/locker.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { emulatorIngredients, type Ingredients } from "../plan/recipe.ts";
import { chooseLock, type LockChoice, type LockRules } from "../project/choose-lock.ts";
import type { Mount } from "../runtime/runtime.ts";
import { FileUnavailable } from "../sources/debian/file-unavailable.ts";
import type { Resolving } from "../sources/source.ts";
import type { Services } from "./services.ts";

export type LockedImage = { image: Image; lock: Lock };
type Locking = Resolving & Pick<Services, "store" | "reporter">;

/** The plan's lock: a written one, else one that is resolved now and kept in the store. */
export async function provideLock(plan: Plan, rules: LockRules, locking: Locking): Promise<Lock> {
  return (await settle(plan, rules, locking)).lock;
}

export async function provideImage(plan: Plan, rules: LockRules, services: Services): Promise<LockedImage> {
  const settled = await settle(plan, rules, services);
  const { written } = settled;
  const built = await withLock(plan, settled, rules, services, async (lock, building) => ({
    lock,
    image: await buildImage(plan, lock, building),
  }));
  const drift = written && (await (await import("./recipe-drift.ts")).driftOf(written, { plan, ...built }, services));
  if (drift) services.reporter.warn(drift);
  for (const caution of cautionsFor(plan, built.lock, services.catalog)) services.reporter.warn(caution);
  return built;
}

/** The emulator's files, which are compiled on first need. A project's lock has no say in them. */
export async function provideEmulator(emulator: EmulatorProfile, frozen: boolean, services: Services): Promise<Mount> {
  const ingredients = emulatorIngredients(emulator, services.catalog);
  const rules = { chosenByFlags: false, frozen };
  const build = (lock: Lock, building: Services): Promise<string> => buildApart(ingredients, lock, building);
  const root = await withLock(ingredients, await settle(ingredients, rules, services), rules, services, build);
  return { source: join(root, emulator.folder), target: emulator.folder, readOnly: true };
}

type Settled = LockChoice & { lock: Lock };

/** The lock to build from. Only a project's needs proof: the others are gpuenv's own, or come from a signed index. */
async function settle(plan: Ingredients, rules: LockRules, locking: Locking): Promise<Settled> {
  const choice = await chooseLock(plan, rules);
  for (const warning of choice.warnings) locking.reporter.warn(warning);
  const { lock, like, written } = choice;
  if (lock && written) {
    const { requireProvenance } = await import("../lock/provenance.ts");
    await requireProvenance({ path: written.path, lock, trustLock: rules.trustLock }, plan, locking);
    return { ...choice, lock };
  }
  if (lock && rules.frozen) return { ...choice, lock };
  const stored = new StoredLock(locking.store, plan, like);
  // A shipped lock has a stored successor once its files have left the archives.
  const found = lock ? ((await stored.read()) ?? lock) : await stored.obtain(() => resolveLock(plan, locking, like));
  return { ...choice, lock: found };
}

/**
 * A lock that binds is worth any wait for the snapshot archive. Another is not: where a file has left the mirrors and
 * does not come quickly, `build` is tried again with today's versions.
 */
async function withLock<T>(
  plan: Ingredients,
  { origin, lock, like }: Settled,
  rules: LockRules,
  services: Services,
  build: (lock: Lock, building: Services) => Promise<T>,
): Promise<T> {
  const { store, debian } = services;
  const isBinding = origin === "project" || rules.frozen;
  try {
    return await build(lock, isBinding ? services : { ...services, debian: debian.hurried() });
  } catch (error) {
    if (!(error instanceof FileUnavailable)) throw error;
    if (isBinding) {
      const next = origin === "project" ? "run gpuenv lock --update" : "leave out --frozen";
      const other = error.mayComeLater ? "try again later" : "set GPUENV_SNAPSHOT to a snapshot archive that has it";
      throw new Failure(error.code, error.message, {
        hint: `${next} to take today's versions, or ${other}`,
        cause: error,
      });
    }
    const fresh = await new StoredLock(store, plan, like).obtain(() => successor(plan, lock, error, services), lock);
    return build(fresh, services);
  }
}

/** Today's versions. Where those do not help, the lock stays, and the snapshot archive is waited for after all. */
async function successor(plan: Ingredients, lock: Lock, missed: FileUnavailable, services: Services): Promise<Lock> {
  const { reporter } = services;
  const stay = (reason: string): Lock => {
    reporter.note(`${missed.message}; waiting for it, since ${reason}`);
    return lock;
  };
  let fresh: Lock;
  try {
    fresh = await resolveLock(plan, services);
  } catch (error) {
    if (!(error instanceof GpuenvError)) throw error;
    if (missed.mayComeLater) return stay(`today's versions cannot be used: ${error.message}`);
    reporter.warn(`${missed.message}; resolving the packages afresh has failed too`);
    throw error;
  }
  const files = sources.flatMap((source) => source.filesIn(fresh));
  if (missed.mayComeLater && files.some(({ sha256 }) => sha256 === missed.file.sha256))
    return stay("today's index names the same file");
  const changes = countOf(versionChanges([lock], [fresh]).length, "package");
  reporter.warn(`${missed.message}; resolving the packages afresh changes ${changes}, and gives another image ID`);
  return fresh;
}
