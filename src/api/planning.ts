import { GpuenvError } from "../base/errors.ts";
import type { AppProfile } from "../catalog/app-profile.ts";
import { type Level, levels } from "../catalog/levels.ts";
import { type HostGpu, noHost } from "../host/host-facts.ts";
import { chooseApps } from "../plan/choose-apps.ts";
import { chooseCard } from "../plan/choose-card.ts";
import type { Preference } from "../plan/choose-stack.ts";
import { makePlan } from "../plan/make-plan.ts";
import { withOtherCard } from "../plan/other-card.ts";
import type { EnvironmentRequest, Plan } from "../plan/plan.ts";
import type { LockRules } from "../project/choose-lock.ts";
import { lockFileName, type Project, projectFileName, projectFilesIn, requestFrom } from "../project/project.ts";
import type { ChoiceKeys } from "../project/project-file.ts";
import type { Context } from "./context.ts";
import type { EnvironmentOptions } from "./options.ts";
import { wslWarning } from "./platform.ts";
import type { Chosen } from "./results.ts";

/** gpuenv.yaml, then an entry of its matrix, then the flags. */
export async function requestOf(
  context: Context,
  flags: EnvironmentOptions,
  entry?: ChoiceKeys,
): Promise<EnvironmentRequest> {
  return requestFrom([(await context.project())?.file, entry, flags], flags.force);
}

function lockedStacks(project: Project | undefined): Preference | undefined {
  const stacks = project?.lock?.environments.map(({ choice }) => choice.stack);
  return stacks && { stacks, reason: `${lockFileName} holds it` };
}

/** A command's flags. With a stand-in's level, or a file to write, it is not about this host's card. */
type HostFlags = EnvironmentOptions & { on?: Level; output?: string; sbom?: string };

/** The request, with this host's card in the place of one that only gpuenv.yaml names and that is not here. */
export async function requestHere(
  context: Context,
  flags: HostFlags,
): Promise<{ request: EnvironmentRequest; notes: string[]; warnings: string[] }> {
  const [request, project] = [await requestOf(context, flags), await context.project()];
  const keepsCard = (flags.gpu ?? flags.output ?? flags.sbom) !== undefined || (flags.on && !levels[flags.on].usesCard);
  const other =
    !keepsCard && withOtherCard(request, await context.catalog(), await context.host(), lockedStacks(project));
  const unread = project ? projectFilesIn(project.folder).slice(1) : [];
  const warnings = unread.map((path) => `${path} is not read, since there is a ${projectFileName}; remove one of them`);
  if (!other) return { request, notes: [], warnings };
  if (!other.request) return { request, notes: [], warnings: [...warnings, other.said] };
  return { request: other.request, notes: [other.said], warnings };
}

/** The plan for this host. Its notes and warnings go to standard error. */
export async function planHere(context: Context, flags: HostFlags): Promise<Plan> {
  const [catalog, host] = [await context.catalog(), await context.host()];
  const { request, notes, warnings } = await requestHere(context, flags);
  const warning = wslWarning(host.kernel);
  if (warning) context.reporter.warn(warning);
  const preference = lockedStacks(await context.project()) ?? (await rememberedPreference(context, request));
  const plan = makePlan(request, catalog, host, preference);
  const locked = lockedStacks(await context.project());
  if (locked && request.stack === undefined && !locked.stacks.includes(plan.stack.name))
    warnings.push(...lockedOut(plan, locked));
  return announce(context, { ...plan, notes: [...notes, ...plan.notes], warnings: [...warnings, ...plan.warnings] });
}

/** Why a colleague's card gets none of the lock's stacks, and how to go on. */
function lockedOut({ alternatives, stack, gpu }: Plan, { stacks }: Preference): string[] {
  const ways = `pass --stack ${stack.name}, or add ${gpu.gfx} to the matrix and run gpuenv lock --update --keep-versions`;
  return alternatives
    .filter((other) => stacks.includes(other.stack))
    .map((other) => `${lockFileName} holds ${other.stack}, which ${other.reason}; ${ways}`);
}

export async function planPortably(context: Context, flags: EnvironmentOptions, entry?: ChoiceKeys): Promise<Plan> {
  return announce(context, await portablePlan(context, flags, entry));
}

/** A plan that is the same on every machine: the host only names the card, where the user did not. */
export async function portablePlan(context: Context, flags: EnvironmentOptions, entry?: ChoiceKeys): Promise<Plan> {
  const [catalog, request] = [await context.catalog(), await requestOf(context, flags, entry)];
  const preference = lockedStacks(await context.project());
  const { gpu, cardName, notes } = chooseCard(request.gpu, catalog, await context.host());
  return { ...makePlan({ ...request, gpu: gpu.gfx }, catalog, noHost, preference), cardName, notes };
}

/** The flags, and what a use case that goes through several environments sets in place of their lock rules. */
export type Choosing = EnvironmentOptions & {
  lockRules?: Partial<LockRules>;
  /** Names the file that has a say in the user's command. */
  commandFrom?: string;
  /** See `BuildServices`. */
  isTrusting?: boolean;
};

export async function lockRules(context: Context, flags: Choosing): Promise<LockRules> {
  const project = await context.project();
  // A flag that repeats gpuenv.yaml, or only names the card, must not excuse a lock that has gone stale.
  const choiceIn = (...sources: (ChoiceKeys | undefined)[]): string =>
    JSON.stringify({ ...requestFrom(sources), gpu: null });
  const chosenByFlags = choiceIn(project?.file, flags) !== choiceIn(project?.file);
  return { project, frozen: flags.frozen ?? false, chosenByFlags, trustLock: flags.trustLock, ...flags.lockRules };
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
  const subject = await cardAndApps(context, request);
  if (!subject) return undefined;
  const { rememberedStack } = await import("./remembered-stack.ts");
  try {
    const found = await rememberedStack(context, ...subject);
    return found && { stacks: [found.stack], reason: "it passed on this card when the first choice failed" };
  } catch (error) {
    // Planning needs no store. A command that does will say what is wrong with it.
    if (error instanceof GpuenvError) return undefined;
    throw error;
  }
}

/** gpuenv 0.1.0 also remembered a stack when the fault was the host's, so `up` tries the first choice once more. */
export async function forgetUnproven(context: Context, request: EnvironmentRequest): Promise<void> {
  const subject = await cardAndApps(context, request);
  if (!subject) return;
  const { forgetStack, rememberedStack } = await import("./remembered-stack.ts");
  if ((await rememberedStack(context, ...subject))?.isProven === false) await forgetStack(context, ...subject);
}

/** What a stack is remembered for, where the request leaves the stack open. */
async function cardAndApps(
  context: Context,
  request: EnvironmentRequest,
): Promise<[HostGpu, AppProfile[]] | undefined> {
  const [host, catalog] = [await context.host(), await context.catalog()];
  if (host.gpus.length === 0 || request.stack !== undefined) return undefined;
  const { card, gpu, cardName } = chooseCard(request.gpu, catalog, host);
  return card && [card, chooseApps(request.apps, catalog, gpu, cardName)];
}

export function chosenIn({ gpu, cardName, card, stack }: Plan): Chosen {
  return {
    profile: gpu.gfx,
    card: cardName,
    slot: card?.slot,
    stack: stack.name,
    release: stack.release,
    api: stack.api,
  };
}
