import { GpuenvError } from "../base/errors.ts";
import { environmentFlags } from "../cli/flags.ts";
import { noHost } from "../host/host-facts.ts";
import { chooseApps } from "../plan/choose-apps.ts";
import { chooseCard } from "../plan/choose-card.ts";
import type { Preference } from "../plan/choose-stack.ts";
import { makePlan } from "../plan/make-plan.ts";
import type { EnvironmentRequest, Plan } from "../plan/plan.ts";
import type { LockRules } from "../project/choose-lock.ts";
import { lockFileName, type Project, requestFrom } from "../project/project.ts";
import type { ChoiceKeys } from "../project/project-file.ts";
import type { Context } from "./context.ts";
import { wslWarning } from "./platform.ts";
import { rememberedStack } from "./remembered-stack.ts";

/** gpuenv.yaml, then an entry of its matrix, then the flags. */
export async function requestOf(context: Context, flags: unknown, entry?: ChoiceKeys): Promise<EnvironmentRequest> {
  const parsed = environmentFlags.parse(flags);
  return requestFrom([(await context.project())?.file, entry, parsed], parsed.force);
}

export function lockedStacks(project: Project | undefined): Preference | undefined {
  const stacks = project?.lock?.environments.map(({ choice }) => choice.stack);
  return stacks && { stacks, reason: `${lockFileName} holds it` };
}

/** The plan for this host. Its notes and warnings go to standard error. */
export async function planHere(context: Context, flags: unknown): Promise<Plan> {
  const [catalog, host, request] = [await context.catalog(), await context.host(), await requestOf(context, flags)];
  const warning = wslWarning(host.kernel);
  if (warning) context.reporter.warn(warning);
  const preference = lockedStacks(await context.project()) ?? (await rememberedPreference(context, request));
  return announce(context, makePlan(request, catalog, host, preference));
}

/** A plan that is the same on every machine: the host only names the card, where the user did not. */
export async function planPortably(context: Context, flags: unknown, entry?: ChoiceKeys): Promise<Plan> {
  const request = await requestOf(context, flags, entry);
  return announce(context, await portablePlan(context, request, lockedStacks(await context.project())));
}

export async function portablePlan(
  context: Context,
  request: EnvironmentRequest,
  preference?: Preference,
): Promise<Plan> {
  const catalog = await context.catalog();
  const { gpu, cardName, notes } = chooseCard(request.gpu, catalog, await context.host());
  return { ...makePlan({ ...request, gpu: gpu.gfx }, catalog, noHost, preference), cardName, notes };
}

/** A portable plan for each entry of gpuenv.yaml's matrix; none where it has no matrix. */
export async function planMatrix(context: Context, flags: unknown): Promise<Plan[]> {
  const entries = (await context.project())?.file.matrix ?? [];
  return Promise.all(entries.map((entry) => planPortably(context, flags, entry)));
}

export async function lockRules(context: Context, flags: unknown): Promise<LockRules> {
  const parsed = environmentFlags.parse(flags);
  const project = await context.project();
  // A flag that repeats gpuenv.yaml, or only names the card, must not excuse a lock that has gone stale.
  const choiceIn = (...sources: (ChoiceKeys | undefined)[]): string =>
    JSON.stringify({ ...requestFrom(sources), gpu: null });
  return { project, frozen: parsed.frozen, chosenByFlags: choiceIn(project?.file, parsed) !== choiceIn(project?.file) };
}

export function announce({ reporter }: Context, plan: Plan): Plan {
  for (const note of plan.notes) reporter.note(note);
  for (const warning of plan.warnings) reporter.warn(warning);
  return plan;
}

export async function rememberedPreference(
  context: Context,
  request: EnvironmentRequest,
): Promise<Preference | undefined> {
  const [host, catalog] = [await context.host(), await context.catalog()];
  if (host.gpus.length === 0 || request.stack !== undefined) return undefined;
  const { card, gpu, cardName } = chooseCard(request.gpu, catalog, host);
  const apps = chooseApps(request.apps, catalog, gpu, cardName);
  try {
    const stack = card && (await rememberedStack(context.store(), card, apps));
    return stack ? { stacks: [stack], reason: "it passed on this card when the first choice failed" } : undefined;
  } catch (error) {
    // Planning needs no store. A command that does will say what is wrong with it.
    if (error instanceof GpuenvError) return undefined;
    throw error;
  }
}
