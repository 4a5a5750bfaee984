import { makePlan } from "../plan/make-plan.ts";
import type { Plan } from "../plan/plan.ts";
import { rememberPulled } from "../publish/pulled-images.ts";
import { driverFailed } from "../verify/grade.ts";
import type { Context } from "./context.ts";
import { planToRun, prepareEnvironment } from "./environment.ts";
import type { Options } from "./options.ts";
import { requestOf } from "./planning.ts";
import { rememberStack } from "./remembered-stack.ts";
import type { UpResult } from "./results.ts";
import { tryOtherStacks } from "./try-stacks.ts";
import { checker, resultOf, type Verified } from "./verify.ts";

export async function up(context: Context, options: Options<"up">): Promise<UpResult> {
  const check = checker(context, options);
  const attempt = async (plan: Plan): Promise<Verified> => {
    context.reporter.note(`${plan.cardName} (${plan.gpu.gfx}): using ${plan.stack.name}, ${plan.reason}`);
    if (options.pull === undefined) return check(await prepareEnvironment(context, options, plan));
    const { pullEnvironment } = await import("./pulling.ts");
    const verified = await check(await pullEnvironment(context, options, plan, options.pull));
    // An image that passes nothing must not take the place of one that can be built.
    if (verified.report.evidence.length > 0) await rememberPulled(context.store(), plan, verified);
    return verified;
  };

  const first = await attempt(await planToRun(context, options));
  const [request, catalog] = [await requestOf(context, options), await context.catalog()];
  const isFree = request.stack === undefined && !(await context.project())?.lock;
  const attemptStack = async (stack: string): Promise<Verified> =>
    attempt(makePlan(request, catalog, first.host, { stacks: [stack], reason: "the next that is usable" }));
  const attempts = isFree ? await tryOtherStacks(first, attemptStack, context.reporter) : [first];

  // Where all fail, the first choice is the one worth mending.
  const best = attempts.find(({ report }) => report.ok) ?? first;
  const { card, apps, stack } = best.plan;
  if (best !== first && card) {
    await rememberStack(context.store(), card, apps, stack.name);
    if (driverFailed(first.report)) await rememberStack(context.store(), card, [], stack.name);
  }
  return {
    ...(await resultOf(context, best)),
    attempts: attempts.map(({ plan, report }) => ({ stack: plan.stack.name, ok: report.ok })),
  };
}
