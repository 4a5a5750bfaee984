import { join } from "node:path";
import { GpuenvError, Refusal } from "../base/errors.ts";
import { removeAbandonedDrafts, writeAtomically } from "../base/write-atomically.ts";
import { nearestLock } from "../lock/fit.ts";
import type { Lock } from "../lock/lock.ts";
import { versionChanges } from "../lock/lock-changes.ts";
import { requireProvenance } from "../lock/provenance.ts";
import { chooseLock, requireMerged, staleLock } from "../project/choose-lock.ts";
import { lockFileName, type Project, projectFileName } from "../project/project.ts";
import type { Context } from "./context.ts";
import { flagOf, type Options } from "./options.ts";
import { lockingWith, lockProject, projectPlans, requireProject, type SharedPlans } from "./project-locks.ts";
import { driftWarning, recipeDigests } from "./recipe-drift.ts";
import type { LockResult } from "./results.ts";

/** The refusals that say that the lock is wrong, as against those that say nothing of it. */
const misfits = ["stale-lock", "invalid-lock", "untrusted-lock"];

export async function lock(context: Context, options: Options<"lock">): Promise<LockResult> {
  const rival = (["update", "dryRun"] as const).find((key) => options.check && options[key]);
  if (rival) throw new Refusal("usage", `--check and ${flagOf(rival)} do not go together`, { hint: "leave one out" });
  const project = await requireProject(context);
  const file = join(project.folder, lockFileName);
  const before = project.lock?.environments ?? [];
  const environments = await projectPlans(context, options);
  const result = (written: boolean, after: Lock[], problem?: GpuenvError): LockResult => ({
    ok: !(problem && options.check),
    file,
    written,
    created: !project.lock && !options.check,
    environments: after.map(({ choice }) => choice),
    changes: versionChanges(before, after),
    ...(problem && { problem: problem.toJSON() }),
  });

  if (options.check && !project.lock)
    return result(false, [], new Refusal("no-lock", `there is no ${file}`, { hint: "run gpuenv lock, and commit it" }));
  let problem: GpuenvError | undefined;
  if (project.lock && !options.update) {
    try {
      await requireFit(context, options, project, environments);
      if (!options.check && !options.dryRun) removeAbandonedDrafts(file);
      return result(false, before);
    } catch (error) {
      if (!(options.check || options.dryRun) || !(error instanceof GpuenvError && misfits.includes(error.code)))
        throw error;
      if (options.check) return result(false, before, error);
      problem = error;
    }
  }
  if (options.frozen) throw new Refusal("no-lock", `--frozen forbids writing ${file}`, { hint: "leave out --frozen" });

  const versions = problem || (options.update && options.keepVersions) ? "near" : options.update ? "today" : "first";
  const { locks, text } = await lockProject(context, options, environments, versions);
  if (!options.dryRun) await writeAtomically(file, text, context.scope.signal);
  return result(!options.dryRun, locks, problem);
}

async function requireFit(
  context: Context,
  options: Options<"lock">,
  project: Project,
  environments: SharedPlans[],
): Promise<void> {
  const [file, { trustLock }] = [join(project.folder, lockFileName), options];
  requireMerged(project);
  const difference = environments.flatMap(
    ([plan]) => nearestLock(project.lock?.environments ?? [], plan)?.difference ?? [],
  );
  if (difference.length > 0) throw staleLock(file, projectFileName, [...new Set(difference)]);
  const services = lockingWith(context, options);
  for (const plans of environments) {
    const { lock, written } = await chooseLock(plans[0], { project, chosenByFlags: false, frozen: true, trustLock });
    if (!lock) continue;
    await requireProvenance({ path: file, lock, trustLock }, plans[0], services, true);
    const drift = driftWarning(file, written?.recipe, recipeDigests(plans, lock, await context.catalog()));
    if (drift) context.reporter.warn(drift);
  }
}
