import { join } from "node:path";
import { Refusal } from "../base/errors.ts";
import { nearestLock } from "../lock/fit.ts";
import { inputsOf, type Lock, sources } from "../lock/lock.ts";
import type { RecipeDigests } from "../lock/lock-file.ts";
import { shippedLock } from "../lock/shipped-locks.ts";
import { untrustedLock } from "../lock/untrusted-lock.ts";
import type { Ingredients } from "../plan/recipe.ts";
import { lockFileName, type Project, projectFileName } from "./project.ts";

export interface LockRules {
  project?: Project;
  /** Flags, and not gpuenv.yaml alone, chose the environment. */
  chosenByFlags: boolean;
  frozen: boolean;
  /** Accept a project's lock that cannot be shown to be Debian's. */
  trustLock?: boolean;
}

/** `lock` is missing where packages have yet to be resolved; they then keep to the versions in `like`. */
export interface LockChoice {
  origin: "project" | "shipped" | "resolved";
  lock?: Lock;
  like?: Lock;
  /** For a project's lock: its file, and what that records of the profiles. */
  written?: { path: string; recipe?: RecipeDigests };
  warnings: string[];
}

/** Finds the lock that is already written for a plan. It uses no network. */
export async function chooseLock(
  plan: Ingredients,
  { project, chosenByFlags, frozen, trustLock }: LockRules,
): Promise<LockChoice> {
  const warnings: string[] = [];
  if (project) requireMerged(project);
  const nearest = project?.lock && nearestLock(project.lock.environments, plan);
  if (project?.lock && nearest) {
    const path = join(project.folder, lockFileName);
    if (nearest.difference.length === 0) {
      const faults = trustLock ? [] : sources.flatMap((source) => source.faultsIn(nearest.lock));
      if (faults.length > 0) throw untrustedLock(path, "is at odds with itself", [...new Set(faults)]);
      const recipe = project.lock.recipes?.[project.lock.environments.indexOf(nearest.lock)];
      return { origin: "project", lock: nearest.lock, written: { path, recipe }, warnings };
    }
    if (!chosenByFlags || frozen)
      throw staleLock(path, chosenByFlags ? "these flags" : projectFileName, nearest.difference);
    warnings.push(`${path} does not cover these flags (${nearest.difference.join(", ")}), and is left as it is`);
    if (nearest.lock.choice.stack === plan.stack.name) return { origin: "resolved", like: nearest.lock, warnings };
  }

  const shipped = await shippedLock(plan);
  if (shipped?.inputs === inputsOf(plan)) return { origin: "shipped", lock: shipped, like: shipped, warnings };
  if (frozen) {
    throw new Refusal("no-lock", "--frozen builds from a lock only, and no lock holds this environment's packages", {
      hint: `${project ? "run gpuenv lock" : "run gpuenv init and gpuenv lock"}, or leave out --frozen`,
    });
  }
  return { origin: "resolved", like: shipped, warnings };
}

/** The lock that an image must come from, where the user has one or asked for --frozen. */
export async function bindingLock(plan: Ingredients, rules: LockRules): Promise<Lock | undefined> {
  if (!rules.project?.lock && !rules.frozen) return undefined;
  // Nothing is built from it here: it is only compared with the lock of a published image.
  const { origin, lock } = await chooseLock(plan, { ...rules, trustLock: true });
  return origin === "project" || rules.frozen ? lock : undefined;
}

export function staleLock(path: string, wanted: string, difference: string[]): Refusal {
  const message = `${path} no longer fits ${wanted}:\n${difference.map((line) => `  ${line}`).join("\n")}`;
  return new Refusal("stale-lock", message, {
    hint: "gpuenv lock --update resolves it anew and prints what changes; add --keep-versions to change as little as it can",
  });
}

export function requireMerged({ folder, lock }: Project): void {
  if (!lock?.unmergedAt) return;
  const message = `${join(folder, lockFileName)}:${lock.unmergedAt}: the file holds the markers of an unfinished merge`;
  throw new Refusal("invalid-lock", message, {
    hint: `gpuenv lock --update --keep-versions writes it anew for ${projectFileName}, with the locked versions`,
  });
}
