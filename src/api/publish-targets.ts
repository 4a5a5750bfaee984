import { GpuenvError, Refusal } from "../base/errors.ts";
import { findNamed } from "../base/known-name.ts";
import { imageTag } from "../build/assemble-image.ts";
import type { EnvironmentFlags } from "../cli/flags.ts";
import { chooseCard } from "../plan/choose-card.ts";
import type { Plan } from "../plan/plan.ts";
import { supportByCard } from "../plan/support-table.ts";
import type { ChoiceKeys } from "../project/project-file.ts";
import type { Context } from "./context.ts";
import { lockedStacks, planPortably, portablePlan, requestOf } from "./planning.ts";

/** An entry of the matrix that cannot be planned fails by itself, and the rest go on. */
export type Target = { plan: Plan; flags: EnvironmentFlags } | { entry: ChoiceKeys; error: GpuenvError };

export async function publishTargets(context: Context, flags: EnvironmentFlags, all: boolean): Promise<Target[]> {
  const matrix = (await context.project())?.file.matrix ?? [];
  if (!all && (matrix.length === 0 || flags.gpu !== undefined))
    return [{ plan: await planPortably(context, flags), flags }];

  // Here --gpu and --stack pick among the entries.
  const stack =
    flags.stack && findNamed("stack", flags.stack, (await context.catalog()).stacks, ({ name }) => name).name;
  const entries = all ? await verifiableEntries(context, flags.gpu) : matrix;
  const planned = await Promise.all(
    entries.map((entry) => planEntry(context, { ...flags, gpu: undefined, stack: undefined }, entry)),
  );
  const targets = new Map<string, Target>();
  for (const target of planned) {
    const isPlan = "plan" in target;
    if (stack && stack !== (isPlan ? target.plan.stack.name : target.entry.stack)) continue;
    // --all means all that can meet the request.
    if (!isPlan && all && target.error.code === "stack-ruled-out") continue;
    if (!isPlan && all) throw target.error;
    targets.set(isPlan ? imageTag(target.plan) : JSON.stringify(target.entry), target);
  }
  if (targets.size > 0) return [...targets.values()];
  throw new Refusal("nothing-to-publish", `no ${all ? "card and stack" : "entry of the matrix"} meets these flags`, {
    hint: "gpuenv list shows what works with what; --gpu with --stack publishes one image",
  });
}

/** Every card and stack that has some level of evidence: any other could never pass, and so never be tagged. */
async function verifiableEntries(context: Context, typedGpu: string | undefined): Promise<ChoiceKeys[]> {
  const catalog = await context.catalog();
  const only = typedGpu && chooseCard(typedGpu, catalog, await context.host()).gpu.gfx;
  return supportByCard(catalog)
    .filter(({ gfx }) => !only || gfx === only)
    .flatMap(({ gfx, stacks }) => stacks.filter(({ evidence }) => evidence).map(({ stack }) => ({ gpu: gfx, stack })));
}

async function planEntry(context: Context, flags: EnvironmentFlags, entry: ChoiceKeys): Promise<Target> {
  try {
    return {
      flags,
      plan: await portablePlan(context, await requestOf(context, flags, entry), lockedStacks(await context.project())),
    };
  } catch (error) {
    if (error instanceof GpuenvError) return { entry, error };
    throw error;
  }
}
