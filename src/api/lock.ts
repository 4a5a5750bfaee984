import { join } from "node:path";
import { keyOf } from "../base/digest.ts";
import { Refusal } from "../base/errors.ts";
import { removeAbandonedDrafts, writeAtomically } from "../base/write-atomically.ts";
import { nearestLock } from "../lock/fit.ts";
import { choiceOf, type Lock } from "../lock/lock.ts";
import { versionChanges } from "../lock/lock-changes.ts";
import { formatLockFile } from "../lock/lock-file.ts";
import { resolveLock } from "../lock/locker.ts";
import type { Plan } from "../plan/plan.ts";
import { staleLock } from "../project/choose-lock.ts";
import { lockFileName, type Project, projectFileName } from "../project/project.ts";
import type { Context } from "./context.ts";
import { lockFor } from "./environment.ts";
import type { Options } from "./options.ts";
import { announce, portablePlan } from "./planning.ts";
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
  const plans = await projectPlans(context, options, project);
  const result = (written: boolean, after: Lock[]): LockResult => ({
    file,
    written,
    created: !project.lock,
    environments: after.map(({ choice }) => choice),
    changes: versionChanges(before, after),
  });

  if (project.lock && !options.update) {
    const difference = plans.flatMap((plan) => nearestLock(before, plan)?.difference ?? []);
    if (difference.length > 0) throw staleLock(file, projectFileName, [...new Set(difference)]);
    removeAbandonedDrafts(file);
    return result(false, before);
  }
  if (options.frozen) throw new Refusal("no-lock", `--frozen forbids writing ${file}`, { hint: "leave out --frozen" });

  const after: Lock[] = [];
  for (const plan of plans) after.push(await newLock(context, options, plan, before));
  await writeAtomically(file, formatLockFile(after), context.scope.signal);
  return result(true, after);
}

/** The project's own environment and those of its matrix. Cards that share their packages share a lock. */
async function projectPlans(context: Context, options: Options<"lock">, project: Project): Promise<Plan[]> {
  const matrix = project.file.matrix ?? [];
  const hasOwn =
    matrix.length === 0 || (options.gpu ?? project.file.gpu ?? (await context.host()).gpus[0]) !== undefined;
  const plans = new Map<string, Plan>();
  for (const entry of [...(hasOwn ? [undefined] : []), ...matrix]) {
    const plan = await portablePlan(context, options, entry);
    plans.set(keyOf(choiceOf(plan)), announce(context, plan));
  }
  return [...plans.values()];
}

/** A first lock keeps to what `up` would build anyway. */
async function newLock(context: Context, options: Options<"lock">, plan: Plan, before: Lock[]): Promise<Lock> {
  if (!options.update) return lockFor(context, options, plan);
  const kept = options.keepVersions ? nearestLock(before, plan) : undefined;
  return kept?.difference.length === 0 ? kept.lock : resolveLock(plan, resolvingWith(context, options), kept?.lock);
}
