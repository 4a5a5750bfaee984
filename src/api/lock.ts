import { join } from "node:path";
import { keyOf } from "../base/digest.ts";
import { Refusal, systemCode } from "../base/errors.ts";
import { removeAbandonedDrafts, writeAtomically } from "../base/write-atomically.ts";
import { nearestLock } from "../lock/fit.ts";
import { choiceOf, type Lock } from "../lock/lock.ts";
import { versionChanges } from "../lock/lock-changes.ts";
import { formatLockFile, type RecipeDigests } from "../lock/lock-file.ts";
import { resolveLock } from "../lock/locker.ts";
import { requireProvenance } from "../lock/provenance.ts";
import type { Plan } from "../plan/plan.ts";
import { chooseLock, requireMerged, staleLock } from "../project/choose-lock.ts";
import { lockFileName, type Project, projectFileName } from "../project/project.ts";
import type { Context } from "./context.ts";
import { lockFor } from "./environment.ts";
import type { Options } from "./options.ts";
import { announce, portablePlan } from "./planning.ts";
import { driftWarning, recipeDigests } from "./recipe-drift.ts";
import type { LockResult } from "./results.ts";
import { resolvingWith } from "./services.ts";

export async function lock(context: Context, options: Options<"lock">): Promise<LockResult> {
  const project = await context.project();
  if (!project)
    throw new Refusal("no-project", `there is no ${projectFileName} in this folder or above`, {
      hint: "gpuenv init writes one",
    });
  const file = join(project.folder, lockFileName);
  const before = project.lock?.environments ?? [];
  const environments = await projectPlans(context, options, project);
  const catalog = await context.catalog();
  const services = { ...resolvingWith(context, options), store: context.store(), reporter: context.reporter };
  const result = (written: boolean, after: Lock[]): LockResult => ({
    file,
    written,
    created: !project.lock,
    environments: after.map(({ choice }) => choice),
    changes: versionChanges(before, after),
  });

  if (project.lock && !options.update) {
    requireMerged(project);
    const difference = environments.flatMap(([plan]) => nearestLock(before, plan)?.difference ?? []);
    if (difference.length > 0) throw staleLock(file, projectFileName, [...new Set(difference)]);
    const { trustLock } = options;
    for (const plans of environments) {
      const { lock, written } = await chooseLock(plans[0], { project, chosenByFlags: false, frozen: true, trustLock });
      if (!lock) continue;
      await requireProvenance({ path: file, lock, trustLock }, plans[0], services, true);
      const drift = driftWarning(file, written?.recipe, recipeDigests(plans, lock, catalog));
      if (drift) context.reporter.warn(drift);
    }
    removeAbandonedDrafts(file);
    return result(false, before);
  }
  if (options.frozen) throw new Refusal("no-lock", `--frozen forbids writing ${file}`, { hint: "leave out --frozen" });

  /** A first lock keeps to what `up` would build anyway. A kept one must bear examination. */
  const newLock = async (plan: Plan): Promise<Lock> => {
    if (!options.update) return lockFor(context, options, plan);
    const kept = options.keepVersions ? nearestLock(before, plan) : undefined;
    try {
      if (kept?.difference.length === 0) {
        await requireProvenance({ path: file, lock: kept.lock, trustLock: options.trustLock }, plan, services, true);
        return kept.lock;
      }
    } catch (error) {
      if (systemCode(error) !== "untrusted-lock") throw error;
    }
    return resolveLock(plan, services, kept?.lock);
  };
  const after: Lock[] = [];
  const recipes: RecipeDigests[] = [];
  for (const plans of environments) {
    const lock = await newLock(plans[0]);
    after.push(lock);
    recipes.push(recipeDigests(plans, lock, catalog));
  }
  await writeAtomically(file, formatLockFile(after, recipes), context.scope.signal);
  return result(true, after);
}

/** The project's own environment and those of its matrix. Cards that share their packages share a lock. */
async function projectPlans(
  context: Context,
  options: Options<"lock">,
  project: Project,
): Promise<[Plan, ...Plan[]][]> {
  const matrix = project.file.matrix ?? [];
  const hasOwn =
    matrix.length === 0 || (options.gpu ?? project.file.gpu ?? (await context.host()).gpus[0]) !== undefined;
  const plans = new Map<string, [Plan, ...Plan[]]>();
  for (const entry of [...(hasOwn ? [undefined] : []), ...matrix]) {
    const plan = await portablePlan(context, options, entry);
    const key = keyOf(choiceOf(plan));
    plans.set(key, [announce(context, plan), ...(plans.get(key) ?? [])]);
  }
  return [...plans.values()];
}
