import { makePlan } from "../plan/make-plan.ts";
import type { Plan } from "../plan/plan.ts";
import { rememberPulled } from "../publish/pulled-images.ts";
import { driverFailed } from "../verify/grade.ts";
import type { Context } from "./context.ts";
import { planToRun, prepareEnvironment } from "./environment.ts";
import type { Options } from "./options.ts";
import { forgetUnproven, requestHere } from "./planning.ts";
import { rememberStack } from "./remembered-stack.ts";
import type { UpResult } from "./results.ts";
import { isStacksFault, tryOtherStacks } from "./try-stacks.ts";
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

  const [{ request }, catalog] = [await requestHere(context, options), await context.catalog()];
  const isFree = request.stack === undefined && !(await context.project())?.lock;
  if (isFree) await forgetUnproven(context, request);
  const first = await attempt(await planToRun(context, options));
  const attemptStack = async (stack: string): Promise<Verified> =>
    attempt(makePlan(request, catalog, first.host, { stacks: [stack], reason: "the next that is usable" }));
  const attempts = isFree ? await tryOtherStacks(first, attemptStack, context.reporter) : [first];

  // Where all fail, the first choice is the one worth mending.
  const best = attempts.find(({ report }) => report.ok) ?? first;
  const { card, apps, stack } = best.plan;
  const remembered = best !== first && isStacksFault(first, first.host);
  if (remembered && card) {
    const outcome = {
      stack: stack.name,
      failed: attempts.filter((one) => one !== best).map(({ plan }) => plan.stack.name),
    };
    await rememberStack(context, card, apps, outcome);
    if (driverFailed(first.report)) await rememberStack(context, card, [], outcome);
  }
  return {
    ...(await resultOf(context, best)),
    attempts: attempts.map(({ plan, report }) => ({ stack: plan.stack.name, ok: report.ok })),
    remembered,
  };
}
