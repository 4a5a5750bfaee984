import { apisOf } from "../catalog/support.ts";
import { downloadSize } from "../lock/lock.ts";
import { chooseLock } from "../project/choose-lock.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import { chosenIn, lockRules, planHere } from "./planning.ts";
import type { PlanResult } from "./results.ts";

export async function plan(context: Context, options: Options<"plan">): Promise<PlanResult> {
  const made = await planHere(context, options);
  const { gpu, stack, apps, quirks, env, alternatives, reason, features, packages, pip, notes } = made;
  const { origin, lock, like, warnings } = await chooseLock(made, await lockRules(context, options));
  for (const warning of warnings) context.reporter.warn(warning);
  const known = lock ?? like;
  return {
    ...chosenIn(made),
    ...{ generation: gpu.title, suite: stack.suite, reason, env, features, packages, pip, alternatives, notes },
    apis: apisOf(stack),
    apps: apps.map(({ name }) => name),
    summaries: { stack: stack.summary, apps: Object.fromEntries(apps.map(({ name, summary }) => [name, summary])) },
    quirks: quirks.map(({ summary, source }) => ({ summary, source })),
    lock: origin,
    download: { bytes: known ? downloadSize(known) : null, complete: lock !== undefined },
    warnings: [...made.warnings, ...warnings],
  };
}
