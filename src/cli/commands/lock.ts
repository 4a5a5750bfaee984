import { join } from "node:path";
import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { lockFor } from "../../api/environment.ts";
import { announce, lockedStacks, portablePlan, requestOf } from "../../api/planning.ts";
import { keyOf } from "../../base/digest.ts";
import { Refusal } from "../../base/errors.ts";
import { removeAbandonedDrafts, writeAtomically } from "../../base/write-atomically.ts";
import { nearestLock } from "../../lock/fit.ts";
import { choiceOf, type Lock } from "../../lock/lock.ts";
import { describeChanges, versionChanges } from "../../lock/lock-changes.ts";
import { formatLockFile } from "../../lock/lock-file.ts";
import { resolveLock } from "../../lock/locker.ts";
import type { Plan } from "../../plan/plan.ts";
import { staleLock } from "../../project/choose-lock.ts";
import { lockFileName, type Project, projectFileName } from "../../project/project.ts";
import type { Outcome } from "../command.ts";
import { addEnvironmentFlags, environmentFlags } from "../flags.ts";
import { debianClient } from "../toolkit.ts";

const lockFlags = environmentFlags.extend({
  update: z.boolean().default(false),
  keepVersions: z.boolean().default(false),
});
type LockFlags = z.infer<typeof lockFlags>;

export const examples = [
  "gpuenv lock",
  "gpuenv lock --update",
  "gpuenv lock --update --keep-versions",
  "gpuenv lock --frozen",
];

export function declare(command: Command): void {
  addEnvironmentFlags(command);
  command
    .option("--update", "rewrite the lock with today's versions, and print what changes")
    .option("--keep-versions", "with --update: keep the locked versions where the archives still have them");
}

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const parsed = lockFlags.parse(flags);
  const project = await context.project();
  if (!project) {
    throw new Refusal("no-project", `there is no ${projectFileName} in this folder or above`, {
      hint: "gpuenv init writes one",
    });
  }
  const file = join(project.folder, lockFileName);
  const before = project.lock?.environments ?? [];
  const plans = await projectPlans(context, parsed, project);
  const outcome = (text: string, written: boolean, after: Lock[]): Outcome => ({
    text,
    json: { file, written, environments: after.map(({ choice }) => choice), changes: versionChanges(before, after) },
  });

  if (project.lock && !parsed.update) {
    const difference = plans.flatMap((plan) => nearestLock(before, plan)?.difference ?? []);
    if (difference.length > 0) throw staleLock(file, projectFileName, [...new Set(difference)]);
    removeAbandonedDrafts(file);
    return outcome(`${file} fits ${projectFileName}; --update takes newer versions`, false, before);
  }
  if (parsed.frozen) {
    throw new Refusal("no-lock", `--frozen forbids writing ${file}`, { hint: "leave out --frozen" });
  }

  const after: Lock[] = [];
  for (const plan of plans) after.push(await newLock(context, parsed, plan, before));
  await writeAtomically(file, formatLockFile(after));
  const summary = `wrote ${file} for ${[...new Set(after.map(({ choice }) => choice.stack))].join(", ")}`;
  return outcome(project.lock ? `${summary}\n${describeChanges(versionChanges(before, after))}` : summary, true, after);
}

/** The project's own environment and those of its matrix. Cards that share their packages share a lock. */
async function projectPlans(context: Context, flags: LockFlags, project: Project): Promise<Plan[]> {
  const matrix = project.file.matrix ?? [];
  const hasOwn = matrix.length === 0 || (flags.gpu ?? project.file.gpu ?? (await context.host()).gpus[0]) !== undefined;
  const plans = new Map<string, Plan>();
  for (const entry of [...(hasOwn ? [undefined] : []), ...matrix]) {
    const plan = await portablePlan(context, await requestOf(context, flags, entry), lockedStacks(project));
    plans.set(keyOf(choiceOf(plan)), announce(context, plan));
  }
  return [...plans.values()];
}

/** A first lock keeps to what `up` would build anyway. */
function newLock(context: Context, flags: LockFlags, plan: Plan, before: Lock[]): Promise<Lock> {
  if (!flags.update) return lockFor(context, flags, plan);
  const nearest = nearestLock(before, plan);
  if (flags.keepVersions && nearest?.difference.length === 0) return Promise.resolve(nearest.lock);
  const like = flags.keepVersions && nearest?.lock.suite === plan.suite.name ? nearest.lock : undefined;
  return resolveLock(plan, { debian: debianClient(context), allowExpired: flags.allowExpiredIndex }, like);
}
