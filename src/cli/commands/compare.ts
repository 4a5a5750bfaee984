import type { Context } from "../../api/context.ts";
import { planToRun, prepareEnvironment } from "../../api/environment.ts";
import { requestOf } from "../../api/planning.ts";
import { verifyEnvironment, verifyOptions } from "../../api/verification.ts";
import { GpuenvError } from "../../base/errors.ts";
import { formatBytes } from "../../base/wording.ts";
import { makePlan } from "../../plan/make-plan.ts";
import type { Plan } from "../../plan/plan.ts";
import { type ComparedStack, comparedStack, untriedStack } from "../../verify/comparison.ts";
import { hungOrWasReset } from "../../verify/grade.ts";
import type { Outcome } from "../command.ts";
import { table } from "../layout.ts";

export { addVerifyFlags as declare } from "../../api/verification.ts";

export const examples = [
  "gpuenv compare",
  "gpuenv compare --gpu rx580 --need images",
  "gpuenv compare --gpu vega56 --json",
];

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const options = { ...verifyOptions(flags), benchmark: true };
  const first = await planToRun(context, flags);
  const [catalog, host, request] = [await context.catalog(), await context.host(), await requestOf(context, flags)];
  const others = first.alternatives
    .filter(({ usable }) => usable)
    .map(({ stack }) => makePlan({ ...request, stack }, catalog, host));

  const rows: ComparedStack[] = [];
  let hungUnder: string | undefined;
  for (const plan of [first, ...others]) {
    const stack = plan.stack.name;
    if (hungUnder) {
      rows.push(untriedStack(plan, `not tried: the card hung or was reset under ${hungUnder}`));
      continue;
    }
    context.reporter.note(`${stack}:`);
    try {
      // A project's lock holds its own stack only, and does not bind the others.
      const rules = plan === first ? {} : { project: undefined };
      const environment = await prepareEnvironment(context, flags, plan, rules);
      const { image, report } = await verifyEnvironment(context, environment, options);
      rows.push(comparedStack(plan, image, report));
      if (hungOrWasReset(report)) hungUnder = stack;
    } catch (error) {
      if (!(error instanceof GpuenvError)) throw error;
      rows.push(untriedStack(plan, error.message));
    }
  }
  const ok = rows.every((row) => row.ok);
  return { text: describe(first, rows), json: { profile: first.gpu.gfx, ok, stacks: rows }, status: ok ? 0 : 1 };
}

function describe({ card, cardName, gpu }: Plan, rows: ComparedStack[]): string {
  const speeds = (...cells: string[]): string[] => (card ? cells : []);
  const lines = rows.map(({ stack, ok, evidence, size, gflops, bandwidthGBs, features }) => [
    stack,
    ok ? evidence.join(", ") : "FAILED",
    size === null ? "-" : formatBytes(size),
    ...speeds(gflops?.toFixed(0) ?? "-", bandwidthGBs?.toFixed(0) ?? "-"),
    features.join(", "),
  ]);
  return [
    `${cardName} (${gpu.gfx})`,
    table([["stack", "passed", "image", ...speeds("GFLOPS", "GB/s"), "features"], ...lines]),
    rows.flatMap(({ stack, problem }) => (problem ? [`${stack}: ${problem}`] : [])).join("\n"),
    card
      ? ""
      : `No card was tested: this host has no ${cardName}, so nothing was verified on hardware and no speed was measured.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
