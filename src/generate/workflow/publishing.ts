import { GpuenvError, Refusal } from "../../base/errors.ts";
import { findNamed } from "../../base/known-name.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { featureNames } from "../../catalog/names.ts";
import { noHost } from "../../host/host-facts.ts";
import { nearestLock } from "../../lock/fit.ts";
import { chooseCard } from "../../plan/choose-card.ts";
import { makePlan } from "../../plan/make-plan.ts";
import type { EnvironmentRequest, Plan } from "../../plan/plan.ts";
import { supportByCard } from "../../plan/support-table.ts";
import { type Project, requestFrom } from "../../project/project.ts";
import type { KindInput } from "../kind.ts";
import { matrixPlans } from "../matrix-plans.ts";
import type { WorkflowFlags } from "./workflow-flags.ts";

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

export async function publishingOf(input: KindInput, flags: WorkflowFlags): Promise<Publishing> {
  const project = await input.project();
  const matrix = flags.all ? plansForAll(input.catalog, project, flags) : await matrixPlans(input);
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
function extraArguments(plan: Plan, flags: WorkflowFlags): string[] {
  const list = (flag: string, names: string[]): string[] => [flag, names.join(",")];
  return [
    ...(flags.with
      ? list(
          "--with",
          plan.apps.map(({ name }) => name),
        )
      : []),
    ...(flags.need ? list("--need", requestFrom([flags]).needs.map(featureNamed)) : []),
    ...(flags.package ? list("--package", plan.packages) : []),
    ...(flags.force ? ["--force"] : []),
    ...(flags.allowExpiredIndex ? ["--allow-expired-index"] : []),
  ];
}

function featureNamed(typed: string): string {
  return findNamed("feature", typed, featureNames, String);
}

/** What `publish --all` would take: each card and stack that has some level of evidence and meets the request. */
function plansForAll(catalog: Catalog, project: Project | undefined, flags: WorkflowFlags): Plan[] {
  const onlyGpu = flags.gpu && chooseCard(flags.gpu, catalog, noHost).gpu.gfx;
  const onlyStack = flags.stack && findNamed("stack", flags.stack, catalog.stacks, ({ name }) => name).name;
  const request = requestFrom([project?.file, flags], flags.force);
  const plans = supportByCard(catalog)
    .filter(({ gfx }) => !onlyGpu || gfx === onlyGpu)
    .flatMap(({ gfx, stacks }) =>
      stacks
        .filter(({ stack, evidence }) => evidence && (!onlyStack || stack === onlyStack))
        .flatMap(({ stack }) => planUnlessRuledOut({ ...request, gpu: gfx, stack }, catalog)),
    );
  if (plans.length > 0) return plans;
  throw new Refusal("nothing-to-publish", "no card and stack meets these flags", {
    hint: "gpuenv list shows what works with what",
  });
}

function planUnlessRuledOut(request: EnvironmentRequest, catalog: Catalog): Plan[] {
  try {
    return [makePlan(request, catalog, noHost)];
  } catch (error) {
    if (error instanceof GpuenvError && error.code === "stack-ruled-out") return [];
    throw error;
  }
}
