import { Refusal } from "../base/errors.ts";
import { nearNames } from "../base/near-names.ts";
import { listOf } from "../base/wording.ts";
import { generationsOf, type KnownCard } from "../catalog/cards/known-card.ts";
import { nameIndex } from "../catalog/cards/name-index.ts";
import { keyOf } from "../catalog/cards/name-words.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { DeclinedProfile } from "../catalog/declined-profile.ts";
import type { HostFacts, HostGpu, OtherGpu } from "../host/host-facts.ts";

const nameOne = "name the card to prepare for with --gpu, such as --gpu rx580; gpuenv list shows them all";
const quoted = (typed: string): string => JSON.stringify(typed.length > 80 ? `${typed.slice(0, 80)}…` : typed);

export function declinedCard(name: string, { reason, hint }: DeclinedProfile): Refusal {
  return new Refusal("unsupported-gpu", `${name} is ${reason}`, { hint });
}

export function unknownName(typed: string, catalog: Catalog): Refusal {
  const index = nameIndex(catalog);
  const wanted = keyOf(typed);
  // Among names that are equally near, one that the typed name extends is the likeliest meant.
  const keys = [...index]
    .filter(([key, [card]]) => key.length > 3 && (card?.kind !== "generation" || !/\d{3}/.test(key)))
    .map(([key]) => key)
    .sort((a, b) => Number(wanted.startsWith(b)) - Number(wanted.startsWith(a)));
  const near = (wanted ? nearNames(wanted, keys) : []).map((key) => {
    const product = index.get(key)?.[0]?.product;
    return product ? `${key} (${product})` : key;
  });
  const all = "gpuenv list shows every card, and gpuenv detect names this host's";
  return new Refusal("unknown-gpu", `no AMD card is known as ${quoted(typed)}`, {
    hint: near.length > 0 ? `did you mean ${listOf(near, "or")}? ${all}` : all,
  });
}

export function ambiguousName(typed: string, cards: KnownCard[], host: HostFacts): Refusal {
  const generations = generationsOf(cards);
  const choices = generations.map((gpu) => {
    const { chip, product } = cards.find((card) => card.gpu === gpu) ?? {};
    return `${gpu.gfx} (${[product, chip?.name ?? gpu.title].filter(Boolean).join(", ")})`;
  });
  const own = host.gpus.find(({ profile }) => generations.some(({ gfx }) => gfx === profile?.gfx));
  return new Refusal("ambiguous-gpu", `${quoted(typed)} is ambiguous: it may be ${listOf(choices, "or")}`, {
    hint: own
      ? `this host's ${own.name} is --gpu ${own.profile?.gfx}`
      : `choose one, such as --gpu ${generations[0]?.gfx}; gpuenv detect on the card's host says which it is`,
  });
}

export function unusableCard(card: HostGpu | OtherGpu): Refusal {
  return new Refusal("unsupported-gpu", whyUnusable(card), { hint: nextStep(card) });
}

export function noUsableCard({ gpus, otherGpus = [] }: HostFacts): Refusal {
  const [amd] = gpus;
  const found = [...gpus, ...otherGpus].map(whyUnusable);
  const problem = amd ? "this host has no AMD GPU that gpuenv can use" : "no AMD GPU was found on this host";
  return new Refusal("no-gpu", found.length > 0 ? `${problem}: ${found.join("; ")}` : problem, {
    hint: amd && !amd.declined ? nextStep(amd) : nameOne,
  });
}

export function emptySlot(slot: string, { gpus }: HostFacts): Refusal {
  const slots = gpus.map((card) => `--gpu ${card.slot} (${card.name})`);
  return new Refusal("no-gpu", `this host has no GPU in PCI slot ${slot}`, {
    hint: slots.length > 0 ? `use ${listOf(slots, "or")}` : nameOne,
  });
}

function whyUnusable({ name, slot, declined }: HostGpu | OtherGpu): string {
  return `${name} at ${slot} is ${declined?.reason ?? "in none of gpuenv's profiles"}`;
}

function nextStep({ declined }: HostGpu | OtherGpu): string {
  return (
    declined?.hint ?? "if it is a new AMD card, add a profile for it (see docs/cards.md), or name another with --gpu"
  );
}
