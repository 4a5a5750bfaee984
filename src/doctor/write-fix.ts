import { shellWord } from "../base/wording.ts";
import type { AppProfile } from "../catalog/app-profile.ts";
import type { GpuProfile } from "../catalog/gpu-profile.ts";
import type { StackProfile } from "../catalog/stack-profile.ts";
import { stacksInOrder, supportOf } from "../catalog/support.ts";
import { whyRuledOut } from "../plan/assess-stacks.ts";
import { isInstallable } from "../plan/choose-apps.ts";
import type { Asker } from "./asker.ts";
import { type Card, isSameCard } from "./card.ts";
import { type Cause, compilePattern, type Distribution, type FixStep } from "./cause-profile.ts";
import type { Sighting } from "./fact.ts";
import type { Knowledge } from "./knowledge.ts";
import { kernelBelowStack } from "./profile-facts.ts";
import { fitsCard, type Situation } from "./situation.ts";

type Values = Record<string, string | undefined>;
type StackNeed = NonNullable<FixStep["stack"]>;

export interface FixSetting {
  situation: Situation;
  knowledge: Knowledge;
  asker: Asker;
}

/** The steps of a cause's fix that apply to this card, distribution and program. One with an empty placeholder goes. */
export function writeFix(cause: Cause, sightings: Sighting[], card: Card | undefined, setting: FixSetting): string {
  const { situation, knowledge, asker } = setting;
  const { seen } = situation;
  const seenValues = sightings.map(({ values }) => quoted(values ?? {})).filter((each) => Object.keys(each).length > 0);
  const steps = cause.fix.filter(
    (step) =>
      fitsCard(step, card, situation) &&
      (!step.when || seen.has(step.when)) &&
      !(step.unless && seen.has(step.unless)) &&
      (step.service === undefined || step.service === (asker.service !== undefined)),
  );
  const lines = steps.flatMap((step) => {
    const own = cardValues(step, card, setting);
    if (!own) return [];
    const fillings = (seenValues.length > 0 ? seenValues : [{}]).map((each) => ({
      ...cause.defaults,
      ...each,
      ...asker.service,
      ...own,
    }));
    const filled = (template: string): string[] => fillings.flatMap((values) => fill(template, values) ?? []);
    const [say] = filled(step.say);
    const commands = commandsOf(step, situation, knowledge.distributions).flatMap(filled);
    return say && (commands.length > 0 || !step.run) ? [say, ...new Set(commands.map((line) => `  ${line}`))] : [];
  });
  return (
    [...lines, ...appLines(card, setting)].join("\n") ||
    "No stack that gpuenv builds is a way out on this card; gpuenv list shows the cards that it knows."
  );
}

/** Where gpuenv has the asker's program as an app, and the card has a stack for it. */
function appLines(card: Card | undefined, setting: FixSetting): string[] {
  const { situation, knowledge, asker } = setting;
  if (situation.failedStack) return [];
  const gpus = card ? [card.profile ?? []].flat() : knowledge.catalog.gpus;
  const stacks = [...new Set(stacksFor({ features: [], withoutKfd: false }, card, setting))];
  const app = asker.apps
    .flatMap((name) => knowledge.catalog.apps.find((each) => each.name === name) ?? [])
    .find((each) => gpus.some((gpu) => isInstallable(each, gpu) && stacks.some((stack) => suits(stack, gpu, each))));
  if (!app) return [];
  const command = `gpuenv up${gpuFlag(card, situation)} --with ${app.name}`;
  return [`gpuenv has ${app.name} with a driver of its own, and checks it on the card:`, `  ${command}`];
}

function suits(stack: StackProfile, gpu: GpuProfile, app: AppProfile): boolean {
  return !whyRuledOut(stack, { gpu, cardName: gpu.example, needs: [], apps: [app] });
}

function quoted(values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) => (value ? [[name, shellWord(value)]] : [])),
  );
}

export function fill(template: string, values: Values): string | undefined {
  let complete = true;
  const text = template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    complete &&= value !== undefined;
    return value ?? "";
  });
  return complete ? text : undefined;
}

/** What the profiles give to the placeholders, or nothing where the card has no stack that the step asks for. */
function cardValues(step: FixStep, card: Card | undefined, setting: FixSetting): Values | undefined {
  const profile = card?.profile;
  const need = step.stack && forAsker(step.stack, card, setting);
  if (step.stack && !need) return undefined;

  const [stack] = need && profile ? stacksFor(need, card, setting) : [];
  const needs = need?.features ?? [];
  const addOns = stack ? needs.filter((each) => stack.addOns.some(({ feature }) => feature === each)) : needs;
  const flag = gpuFlag(card, setting.situation);
  return {
    gpuFlag: flag,
    up: `gpuenv up${flag}${stack ? ` --stack ${stack.name}` : ""}${addOns.length > 0 ? ` --need ${addOns.join(",")}` : ""}`,
    // With no card to go by, `up` chooses on the user's host.
    stack: stack?.name ?? "the stack that gpuenv picks for your card",
    gfx: profile?.gfx ?? "TARGET",
    soundOverride: profile?.quirks.map(({ env }) => env.HSA_OVERRIDE_GFX_VERSION).find(Boolean),
    ...(profile?.kernelParameters.length ? { kernelParameters: profile.kernelParameters.join(" ") } : {}),
  };
}

function gpuFlag(card: Card | undefined, situation: Situation): string {
  const isHostsChoice =
    situation.onHost && isSameCard(card, situation.card) && !situation.seen.has({ fact: "several-cards" });
  return card?.profile && !isHostsChoice ? ` --gpu ${card.slot ?? card.profile.gfx}` : "";
}

/** What the step asks for, with what the asker's program needs on top; nothing where no stack has both. */
function forAsker(need: StackNeed, card: Card | undefined, setting: FixSetting): StackNeed | undefined {
  const { apis } = setting.asker;
  const others = apis.filter((api) => api !== "opencl");
  // A step that names HIP or Vulkan itself speaks of another back end on purpose.
  const isFree = others.length < apis.length || apis.length === 0 || need.features.some(isHipOrVulkan);
  if (!isFree && need.features.length > 0) return undefined;
  const choices = isFree ? [need] : others.map((api) => ({ ...need, features: [api] }));
  return choices.find((choice) => stacksFor(choice, card, setting).length > 0);
}

const isHipOrVulkan = (feature: string): boolean => feature === "hip" || feature === "vulkan";

/** In the card's order of preference. With no card, those of any. */
function stacksFor(need: StackNeed, card: Card | undefined, { situation, knowledge }: FixSetting): StackProfile[] {
  const { catalog } = knowledge;
  const { seen, failedStack } = situation;
  const withoutKfd = need.withoutKfd || seen.has({ fact: "kfd-unusable" });
  const gpus = card ? [card.profile ?? []].flat() : catalog.gpus;
  return gpus.flatMap((gpu) =>
    stacksInOrder(catalog, gpu).filter((stack) => {
      const support = supportOf(stack, gpu);
      if (!support.offered || stack.notBuilt || stack.name === failedStack) return false;
      return (
        (need.names?.includes(stack.name) ?? true) &&
        !(withoutKfd && stack.needsKfd) &&
        !kernelBelowStack(seen, stack) &&
        need.features.every((feature) => support.features.includes(feature))
      );
    }),
  );
}

function commandsOf({ run }: FixStep, { distribution, onHost }: Situation, all: Distribution[]): string[] {
  if (typeof run !== "object") return run ? [run] : [];
  const labelled = (command: string, label?: string): string => (label ? `${command}   # ${label}` : command);
  if (distribution || onHost) {
    const own = distribution && (run[distribution.name] ?? run[distribution.like ?? ""]);
    if (own) return [labelled(own, labelOf(own, distribution))];
    if (run.other) return [run.other];
    if (distribution) return [];
  }
  return Object.entries(run).map(([name, command]) => {
    const owner = all.find((each) => each.name === name);
    const heirs = all.filter((each) => each.like === name && !run[each.name]);
    return labelled(
      command,
      owner && [owner.title, ...heirs.map(({ title }) => title), labelOf(command, owner)].filter(Boolean).join(", "),
    );
  });
}

function labelOf(line: string, { commandLabel, labelledLines }: Distribution): string | undefined {
  return !labelledLines || compilePattern(labelledLines).test(line) ? commandLabel : undefined;
}
