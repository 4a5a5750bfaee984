import { GpuenvError } from "../base/errors.ts";
import { makePlan } from "../plan/make-plan.ts";
import { type ComparedStack, comparedStack, untriedStack } from "../verify/comparison.ts";
import { hungOrWasReset } from "../verify/grade.ts";
import type { Context } from "./context.ts";
import { planToRun, prepareEnvironment } from "./environment.ts";
import type { Options } from "./options.ts";
import { requestHere } from "./planning.ts";
import type { CompareResult } from "./results.ts";
import { checker } from "./verify.ts";

export async function compare(context: Context, options: Options<"compare">): Promise<CompareResult> {
  const check = checker(context, options, { benchmark: true });
  const first = await planToRun(context, options);
  const [catalog, host] = [await context.catalog(), await context.host()];
  const { request } = await requestHere(context, options);
  const others = first.worthTrying.map((stack) => makePlan({ ...request, stack }, catalog, host));

  const stacks: ComparedStack[] = [];
  let hungUnder: string | undefined;
  for (const plan of [first, ...others]) {
    if (hungUnder) {
      stacks.push(untriedStack(plan, `not tried: the card hung or was reset under ${hungUnder}`));
      continue;
    }
    context.reporter.note(`${plan.stack.name}:`);
    try {
      // A project's lock holds its own stack only, and does not bind the others.
      const lockRules = plan === first ? {} : { project: undefined };
      const { image, report } = await check(await prepareEnvironment(context, { ...options, lockRules }, plan));
      stacks.push(comparedStack(plan, image, report));
      if (hungOrWasReset(report)) hungUnder = plan.stack.name;
    } catch (error) {
      if (!(error instanceof GpuenvError)) throw error;
      stacks.push(untriedStack(plan, error.message));
    }
  }
  return {
    profile: first.gpu.gfx,
    card: first.cardName,
    slot: first.card?.slot,
    ok: stacks.every(({ ok }) => ok),
    stacks,
  };
}
