import { shellWord } from "../base/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { GpuProfile } from "../catalog/gpu-profile.ts";
import type { StackProfile } from "../catalog/stack-profile.ts";
import { stacksInOrder, supportOf } from "../catalog/support.ts";
import { type Card, isSameCard } from "./card.ts";
import type { Cause, Distribution, FixStep } from "./cause-profile.ts";
import type { Sighting } from "./fact.ts";
import type { Knowledge } from "./knowledge.ts";
import { fitsCard, type Situation } from "./situation.ts";

type Values = Record<string, string | undefined>;
type StackNeed = NonNullable<FixStep["stack"]>;

/** The steps of a cause's fix that apply to this card and distribution. One with an empty placeholder is left out. */
export function writeFix(
  cause: Cause,
  sightings: Sighting[],
  card: Card | undefined,
  situation: Situation,
  knowledge: Knowledge,
): string {
  const { seen } = situation;
  const seenValues = sightings.map(({ values }) => quoted(values ?? {})).filter((each) => Object.keys(each).length > 0);
  const steps = cause.fix.filter(
    (step) =>
      fitsCard(step, card, situation) && (!step.when || seen.has(step.when)) && !(step.unless && seen.has(step.unless)),
  );
  const lines = steps.flatMap((step) => {
    const own = cardValues(step, card, situation, knowledge.catalog);
    if (!own) return [];
    const fillings = (seenValues.length > 0 ? seenValues : [{}]).map((each) => ({
      ...cause.defaults,
      ...each,
      ...own,
    }));
    const filled = (template: string): string[] => fillings.flatMap((values) => fill(template, values) ?? []);
    const [say] = filled(step.say);
    const commands = commandsOf(step, situation, knowledge.distributions).flatMap(filled);
    return say && (commands.length > 0 || !step.run) ? [say, ...new Set(commands.map((line) => `  ${line}`))] : [];
  });
  return (
    lines.join("\n") ||
    "No stack that gpuenv builds is a way out on this card; gpuenv list shows the cards that it knows."
  );
}

function quoted(values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) => (value ? [[name, shellWord(value)]] : [])),
  );
}

function fill(template: string, values: Values): string | undefined {
  let complete = true;
  const text = template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    complete &&= value !== undefined;
    return value ?? "";
  });
  return complete ? text : undefined;
}

/** What the profiles give to the placeholders, or nothing where the card has no stack that the step asks for. */
function cardValues(step: FixStep, card: Card | undefined, situation: Situation, catalog: Catalog): Values | undefined {
  const profile = card?.profile;
  const stack = step.stack && profile && stackFor(step.stack, profile, situation, catalog);
  if (step.stack && card && !stack) return undefined;

  const isHostsChoice =
    situation.onHost && isSameCard(card, situation.card) && !situation.seen.has({ fact: "several-cards" });
  const gpuFlag = profile && !isHostsChoice ? ` --gpu ${card.slot ?? profile.gfx}` : "";
  const needs = step.stack?.features ?? [];
  const addOns = stack ? needs.filter((need) => stack.addOns.some(({ feature }) => feature === need)) : needs;
  return {
    gpuFlag,
    up: `gpuenv up${gpuFlag}${stack ? ` --stack ${stack.name}` : ""}${addOns.length > 0 ? ` --need ${addOns.join(",")}` : ""}`,
    // With no card to go by, `up` chooses on the user's host.
    stack: stack?.name ?? "the stack that gpuenv picks for your card",
    gfx: profile?.gfx ?? "TARGET",
    soundOverride: profile?.quirks.map(({ env }) => env.HSA_OVERRIDE_GFX_VERSION).find(Boolean),
    ...(profile?.kernelParameters.length ? { kernelParameters: profile.kernelParameters.join(" ") } : {}),
  };
}

function stackFor(need: StackNeed, gpu: GpuProfile, situation: Situation, catalog: Catalog): StackProfile | undefined {
  const withoutKfd = need.withoutKfd || situation.seen.has({ fact: "kfd-unusable" });
  return stacksInOrder(catalog, gpu).find((stack) => {
    const support = supportOf(stack, gpu);
    if (!support.offered || stack.notBuilt || stack.name === situation.failedStack) return false;
    return (
      (need.names?.includes(stack.name) ?? true) &&
      !(withoutKfd && stack.needsKfd) &&
      need.features.every((feature) => support.features.includes(feature))
    );
  });
}

function commandsOf({ run }: FixStep, { distribution, onHost }: Situation, all: Distribution[]): string[] {
  if (typeof run !== "object") return run ? [run] : [];
  const labelled = (command: string, label?: string): string => (label ? `${command}   # ${label}` : command);
  if (distribution || onHost) {
    const own = distribution && (run[distribution.name] ?? run[distribution.like ?? ""]);
    if (own) return [labelled(own, distribution.commandLabel)];
    if (run.other) return [run.other];
    if (distribution) return [];
  }
  return Object.entries(run).map(([name, command]) => {
    const owner = all.find((each) => each.name === name);
    const heirs = all.filter((each) => each.like === name && !run[each.name]);
    return labelled(
      command,
      owner && [owner.title, ...heirs.map(({ title }) => title), owner.commandLabel].filter(Boolean).join(", "),
    );
  });
}
