import { findNamed } from "../../base/known-name.ts";
import { featureNames } from "../../catalog/names.ts";
import { nearestLock } from "../../lock/fit.ts";
import type { Plan } from "../../plan/plan.ts";
import { planAll } from "../../plan/plan-all.ts";
import { requestFrom } from "../../project/project.ts";
import type { KindFlags, KindInput } from "../kind.ts";
import { matrixPlans } from "../matrix-plans.ts";

/** What a workflow publishes. Its arguments are names that the catalog knows, and not the user's spelling of them. */
export interface Publishing {
  stacks: string[];
  /** For `publish`, beside `--stack`. */
  publishArguments: string[];
  /** For `init`, `lock` and `verify`. */
  choiceArguments: string[];
  /** gpuenv.lock holds every image's packages. */
  locked: boolean;
}

export async function publishingOf(input: KindInput, flags: KindFlags): Promise<Publishing> {
  const project = await input.project();
  const matrix = flags.all
    ? planAll(requestFrom([project?.file, flags], flags.force), flags, input.catalog)
    : await matrixPlans(input);
  const [first = await input.plan()] = matrix;
  const plans = matrix.length > 0 ? matrix : [first];
  const extras = extraArguments(first, flags);
  const card = matrix.length === 0 || flags.gpu !== undefined ? ["--gpu", first.gpu.gfx] : [];
  const stack = matrix.length === 0 ? ["--stack", first.stack.name] : [];
  return {
    stacks: [...new Set(plans.map((plan) => plan.stack.name))].sort(),
    publishArguments: [...(flags.all ? ["--all"] : []), ...card, ...extras],
    choiceArguments: [...card, ...stack, ...extras],
    locked: plans.every((plan) => nearestLock(project?.lock?.environments ?? [], plan)?.difference.length === 0),
  };
}

/** Only the flags that were given, so that later edits of gpuenv.yaml reach the workflow. */
function extraArguments(plan: Plan, flags: KindFlags): string[] {
  const apps = plan.apps.map(({ name }) => name);
  const needs = requestFrom([flags]).needs.map((typed) => findNamed("feature", typed, featureNames));
  return [
    ...(flags.with ? ["--with", apps.join()] : []),
    ...(flags.need ? ["--need", needs.join()] : []),
    ...(flags.package ? ["--package", plan.packages.join()] : []),
    ...(requestFrom([flags]).pip?.flatMap((requirement) => ["--pip", requirement]) ?? []),
    ...(flags.force ? ["--force"] : []),
    ...(flags.trustLock ? ["--trust-lock"] : []),
    ...(flags.allowExpiredIndex ? ["--allow-expired-index"] : []),
  ];
}
