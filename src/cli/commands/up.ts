import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { planToRun, prepareEnvironment } from "../../api/environment.ts";
import { requestOf } from "../../api/planning.ts";
import { rememberStack } from "../../api/remembered-stack.ts";
import { tryOtherStacks } from "../../api/try-stacks.ts";
import {
  addVerifyFlags,
  findingsFor,
  type Verified,
  verifiedOutcome,
  verifyEnvironment,
  verifyOptions,
} from "../../api/verification.ts";
import { listOf } from "../../base/wording.ts";
import { makePlan } from "../../plan/make-plan.ts";
import type { Plan } from "../../plan/plan.ts";
import { rememberPulled } from "../../publish/pulled-images.ts";
import { driverFailed } from "../../verify/grade.ts";
import type { Outcome } from "../command.ts";
import { addPlainHttpFlag } from "../flags.ts";
import { nextSteps } from "../next-steps.ts";

const ownFlags = z.object({ pull: z.string().optional(), plainHttp: z.boolean().default(false) });

export const examples = [
  "gpuenv up",
  "gpuenv up --gpu rx580",
  "gpuenv up --gpu rx580 --with darktable",
  "gpuenv up --gpu vega56 --need hip --require hardware",
  "gpuenv up --stack rocm-polaris --pull ghcr.io/owner/gpuenv",
];

export function declare(command: Command): void {
  addVerifyFlags(command);
  command.option("--pull <repository>", "take the published image from there, in place of building");
  addPlainHttpFlag(command);
}

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const options = verifyOptions(flags);
  const { pull, plainHttp } = ownFlags.parse(flags);
  const attempt = async (plan: Plan): Promise<Verified> => {
    context.reporter.note(`${plan.cardName} (${plan.gpu.gfx}): using ${plan.stack.name}, ${plan.reason}`);
    if (pull === undefined) return verifyEnvironment(context, await prepareEnvironment(context, flags, plan), options);
    const { pullEnvironment } = await import("../../api/pulling.ts");
    const pulled = await pullEnvironment(context, flags, plan, { reference: pull, plainHttp });
    const verified = await verifyEnvironment(context, pulled, options);
    // An image that passes nothing must not take the place of one that can be built.
    if (verified.report.evidence.length > 0) await rememberPulled(context.store(), plan, pulled);
    return verified;
  };

  const first = await attempt(await planToRun(context, flags));
  const request = await requestOf(context, flags);
  const isFree = request.stack === undefined && !(await context.project())?.lock;
  const attemptStack = async (stack: string): Promise<Verified> =>
    attempt(
      makePlan(request, await context.catalog(), first.host, { stacks: [stack], reason: "the next that is usable" }),
    );
  const attempts = isFree ? await tryOtherStacks(first, attemptStack, context.reporter) : [first];

  // Where all fail, the first choice is the one worth mending.
  const result = attempts.find(({ report }) => report.ok) ?? first;
  const { plan, report } = result;
  if (result !== first && plan.card) {
    await rememberStack(context.store(), plan.card, plan.apps, plan.stack.name);
    if (driverFailed(first.report)) await rememberStack(context.store(), plan.card, [], plan.stack.name);
  }

  const outcome = verifiedOutcome(context, result, await findingsFor(context, result));
  const others = listOf(
    attempts.filter((other) => other !== result).map((other) => other.plan.stack.name),
    "and",
  );
  const closing = report.ok
    ? [
        others && `${others} failed on this card, so later runs here use ${plan.stack.name}.`,
        nextSteps(context, flags, plan, report),
      ]
    : [others && `${others} failed too.`];
  return {
    ...outcome,
    text: [outcome.text, ...closing].filter(Boolean).join("\n\n"),
    json: { ...outcome.json, attempts: attempts.map((each) => ({ stack: each.plan.stack.name, ok: each.report.ok })) },
  };
}
