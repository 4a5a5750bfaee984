import { GpuenvError, Refusal } from "../base/errors.ts";
import { apisOfFeatures } from "../catalog/app-parts.ts";
import type { AppProfile } from "../catalog/app-profile.ts";
import type { Api } from "../catalog/names.ts";
import { apisOf } from "../catalog/support.ts";
import { whyRuledOut } from "../plan/assess-stacks.ts";
import { makePlan } from "../plan/make-plan.ts";
import type { EnvironmentRequest, Plan } from "../plan/plan.ts";
import { firstProblem, hungOrWasReset } from "../verify/grade.ts";
import { type Model, type ModelOutcome, measureModel } from "../verify/model-speed.ts";
import { bestStacks, type MeasuredStack } from "../verify/ranking.ts";
import type { Report } from "../verify/report.ts";
import type { Context } from "./context.ts";
import { planToRun, prepareEnvironment } from "./environment.ts";
import { modelFiles } from "./model-files.ts";
import type { Options } from "./options.ts";
import { requestHere } from "./planning.ts";
import type { BenchResult } from "./results.ts";
import { checker } from "./verify.ts";

const unmeasured = {
  gflops: null,
  bandwidthGBs: null,
  matrixGflops: null,
  promptTokensPerSecond: null,
  tokensPerSecond: null,
};

export async function bench(context: Context, options: Options<"bench">): Promise<BenchResult> {
  const check = checker(context, options, { benchmark: true, on: "hardware" });
  const model = options.model === undefined ? undefined : modelFiles(options.model, context.settings.cwd);
  const first = await planToRun(context, options);
  if (!first.card) {
    throw new Refusal("no-card", `this host has no ${first.cardName}, and bench gives figures only from a real card`, {
      hint: `gpuenv compare --gpu ${first.gpu.gfx} checks each stack without one; gpuenv detect lists this host's cards`,
    });
  }
  const { request } = await requestHere(context, options);

  const stacks: MeasuredStack[] = [];
  let hungUnder: string | undefined;
  for (const plan of await plansToMeasure(context, options, request, first, model)) {
    const { name } = plan.stack;
    if (hungUnder) {
      stacks.push(failed(plan, `not tried: the card hung or was reset under ${hungUnder}`));
      continue;
    }
    context.reporter.note(`${name}:`);
    try {
      // A project's lock holds its own environment only, and does not bind the others.
      const lockRules = plan === first ? {} : { project: undefined };
      const verified = await check(await prepareEnvironment(context, { ...options, lockRules }, plan));
      const { report } = verified;
      const runner = model && report.ok ? plan.apps.find(runsModels) : undefined;
      const task = runner && context.reporter.start(`running the model with ${runner.name}`);
      const outcome =
        model && runner && (await measureModel(verified, report, runner, model, options.timeout).finally(task?.end));
      stacks.push(...rowsOf(plan, report, outcome));
      const fault = outcome && "fault" in outcome && outcome.fault;
      if (hungOrWasReset(report) || fault === "hang" || fault === "reset") hungUnder = name;
    } catch (error) {
      if (!(error instanceof GpuenvError)) throw error;
      stacks.push(failed(plan, error.message));
    }
  }
  const best = bestStacks(stacks, apisInUse(first, request));
  const ok = model ? best.some(({ job }) => job === "model") : stacks.some((row) => row.ok);
  return { profile: first.gpu.gfx, card: first.cardName, slot: first.card.slot, ok, stacks, best };
}

const runsModels = ({ measuresModel }: AppProfile): boolean => measuresModel !== undefined;

/** Each usable stack, or the one that the flags name. With a model, those that suit the app for it get that app. */
async function plansToMeasure(
  context: Context,
  { stack: named }: Options<"bench">,
  request: EnvironmentRequest,
  first: Plan,
  model?: Model,
): Promise<Plan[]> {
  const [catalog, host] = [await context.catalog(), await context.host()];
  const others = named === undefined ? first.worthTrying : [];
  const plans = [first, ...others.map((stack) => makePlan({ ...request, stack }, catalog, host))];
  if (!model || first.apps.some(runsModels)) return plans;

  const runners = catalog.apps.filter(runsModels);
  const withRunner = ({ stack, gpu, cardName }: Plan): Plan | undefined => {
    const app = runners.find((each) => !whyRuledOut(stack, { gpu, cardName, needs: [], apps: [each] }));
    return app && makePlan({ ...request, stack: stack.name, apps: [...request.apps, app.name] }, catalog, host);
  };
  if (plans.some(withRunner)) return plans.map((plan) => withRunner(plan) ?? plan);
  const [{ name } = { name: "an app whose profile has measuresModel" }] = runners;
  throw new Refusal("impossible-request", `--model takes ${name}, which suits none of the stacks to be measured`, {
    hint: "leave out --stack, --need and --with; gpuenv list --gpu NAME shows the apps of each stack",
  });
}

/** Those that the request's apps and features use, else all. HIP is measured through the same runtime's OpenCL. */
function apisInUse({ apps, features }: Plan, request: EnvironmentRequest): Api[] {
  const needed = [...apps.flatMap(({ needs }) => needs), ...(request.needs.length > 0 ? features : [])];
  const used = apisOfFeatures(needed).map((api) => (api === "hip" ? "opencl" : api));
  return (["opencl", "vulkan"] as const).filter((api) => used.length === 0 || used.includes(api));
}

function rowsOf(plan: Plan, report: Report, outcome?: ModelOutcome): MeasuredStack[] {
  const { stack } = plan;
  if (!report.ok) return [failed(plan, firstProblem(report))];
  if (!report.speeds) return [failed(plan, "its gpuenv-smoke measures nothing")];
  const { fault: _, ...ofModel } = { fault: undefined, ...outcome };
  const modelsApi = apisOf(stack).includes("vulkan") ? "vulkan" : stack.api;
  return report.speeds.map(({ api = stack.api, ...figures }) => ({
    stack: stack.name,
    api,
    ok: true,
    ...unmeasured,
    ...figures,
    ...(api === modelsApi && ofModel),
  }));
}

function failed({ stack }: Plan, problem: string): MeasuredStack {
  return { stack: stack.name, api: stack.api, ok: false, ...unmeasured, problem };
}
