import { join } from "node:path";
import { keyOf } from "../base/digest.ts";
import { Refusal, systemCode } from "../base/errors.ts";
import { nearestLock } from "../lock/fit.ts";
import { choiceOf, type Lock } from "../lock/lock.ts";
import { formatLockFile, type RecipeDigests } from "../lock/lock-file.ts";
import { resolveLock } from "../lock/locker.ts";
import { type Proving, requireProvenance } from "../lock/provenance.ts";
import type { Plan } from "../plan/plan.ts";
import { lockFileName, type Project, projectFileName } from "../project/project.ts";
import { debianSource } from "../sources/debian/debian-source.ts";
import { packageRequest } from "../sources/debian/package-request.ts";
import { pypiSource } from "../sources/pypi/pypi-source.ts";
import type { Resolving } from "../sources/source.ts";
import type { Context } from "./context.ts";
import { lockFor } from "./environment.ts";
import type { EnvironmentOptions } from "./options.ts";
import { announce, portablePlan } from "./planning.ts";
import { recipeDigests } from "./recipe-drift.ts";
import { resolvingWith } from "./services.ts";

/** The cards that share one lock. */
export type SharedPlans = [Plan, ...Plan[]];

/** `first`: what `up` would build anyway. `today`: the newest versions. `near`: as little change as can be. */
export type Versions = "first" | "today" | "near";

export async function requireProject(context: Context): Promise<Project> {
  const project = await context.project();
  if (project) return project;
  throw new Refusal("no-project", `there is no ${projectFileName} in this folder or above`, {
    hint: "gpuenv init writes one",
  });
}

export function lockingWith(context: Context, options: EnvironmentOptions): Resolving & Proving {
  return { ...resolvingWith(context, options), store: context.store(), reporter: context.reporter };
}

/** The project's own environment and those of its matrix. */
export async function projectPlans(context: Context, options: EnvironmentOptions): Promise<SharedPlans[]> {
  const { file } = await requireProject(context);
  const matrix = file.matrix ?? [];
  const hasOwn = matrix.length === 0 || (options.gpu ?? file.gpu ?? (await context.host()).gpus[0]) !== undefined;
  const plans = new Map<string, SharedPlans>();
  for (const entry of [...(hasOwn ? [undefined] : []), ...matrix]) {
    const plan = await portablePlan(context, options, entry);
    const key = keyOf(choiceOf(plan));
    plans.set(key, [announce(context, plan), ...(plans.get(key) ?? [])]);
  }
  return [...plans.values()];
}

/** The project's locks, and the text of the file that holds them. Nothing is written. */
export async function lockProject(
  context: Context,
  options: EnvironmentOptions,
  environments: SharedPlans[],
  versions: Versions,
): Promise<{ locks: Lock[]; text: string }> {
  const [project, catalog] = [await requireProject(context), await context.catalog()];
  const services = lockingWith(context, options);
  const lockOf = (plan: Plan): Promise<Lock> => {
    if (versions === "first") return lockFor(context, options, plan);
    return versions === "today" ? resolveLock(plan, services) : nearLock(plan, project, options, services);
  };
  const [locks, recipes] = [[], []] as [Lock[], RecipeDigests[]];
  for (const plans of environments) {
    const lock = await lockOf(plans[0]);
    locks.push(lock);
    recipes.push(recipeDigests(plans, lock, catalog));
  }
  return { locks, text: formatLockFile(locks, recipes) };
}

/** What is kept as it is must bear examination. */
async function nearLock(
  plan: Plan,
  { folder, lock: written }: Project,
  { trustLock }: EnvironmentOptions,
  services: Resolving & Proving,
): Promise<Lock> {
  const nearest = nearestLock(written?.environments ?? [], plan);
  if (!nearest) return resolveLock(plan, services);
  const { lock, difference } = nearest;
  const isSound = (): Promise<boolean> =>
    requireProvenance({ path: join(folder, lockFileName), lock, trustLock }, plan, services, true).then(
      () => true,
      (error: unknown) => (systemCode(error) === "untrusted-lock" ? false : Promise.reject(error)),
    );
  if (difference.length === 0 && (trustLock || pypiSource.faultsIn(lock).length === 0))
    return (await isSound()) ? lock : resolveLock(plan, services, lock);

  // Where only the wheels differ, Debian's files stay, even those that the mirrors no longer list.
  const withoutPip = ({ pip, ...rest }: Lock["choice"]): string => keyOf(rest);
  const keepsDebian =
    withoutPip(lock.choice) === withoutPip(choiceOf(plan)) &&
    keyOf(Object.keys(lock.groups)) === keyOf([...new Set(packageRequest(plan).groups.map(({ name }) => name))]) &&
    debianSource.missingFrom(lock, plan, false).length === 0;
  return resolveLock(plan, services, lock, keepsDebian && (await isSound()) ? lock : undefined);
}
