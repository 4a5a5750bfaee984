import { GpuenvError } from "../base/errors.ts";
import { findNamed } from "../base/known-name.ts";
import { imageTag } from "../plan/image-settings.ts";
import type { Plan } from "../plan/plan.ts";
import { nothingToPublish, planAll } from "../plan/plan-all.ts";
import type { ChoiceKeys } from "../project/project-file.ts";
import type { Context } from "./context.ts";
import type { EnvironmentOptions, Options } from "./options.ts";
import { planPortably, portablePlan, requestOf } from "./planning.ts";

/** An entry of the matrix that cannot be planned fails by itself, and the rest go on. */
export type Entry = { plan: Plan } | { keys: ChoiceKeys; error: GpuenvError };

/** `choice` is the options that every entry is built with. */
export async function entriesToPublish(
  context: Context,
  options: Options<"publish">,
): Promise<{ entries: Entry[]; choice: EnvironmentOptions }> {
  const [catalog, matrix] = [await context.catalog(), (await context.project())?.file.matrix ?? []];
  if (!options.all && (matrix.length === 0 || options.gpu !== undefined))
    return { entries: [{ plan: await planPortably(context, options) }], choice: options };

  // Here --gpu and --stack pick among the entries.
  const choice = { ...options, gpu: undefined, stack: undefined };
  if (options.all) {
    const plans = planAll(await requestOf(context, choice), options, catalog, await context.host());
    return { entries: plans.map((plan) => ({ plan })), choice };
  }
  const stack = options.stack && findNamed("stack", options.stack, catalog.stacks).name;
  const byTag = new Map<string, Entry>();
  for (const keys of matrix) {
    try {
      const plan = await portablePlan(context, choice, keys);
      if (!stack || stack === plan.stack.name) byTag.set(imageTag(plan), { plan });
    } catch (error) {
      if (!(error instanceof GpuenvError)) throw error;
      if (!stack || stack === keys.stack) byTag.set(JSON.stringify(keys), { keys, error });
    }
  }
  if (byTag.size === 0) throw nothingToPublish("entry of the matrix");
  return { entries: [...byTag.values()], choice };
}
