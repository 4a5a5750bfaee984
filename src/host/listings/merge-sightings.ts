import { generationsOf, soleCard } from "../../catalog/cards/known-card.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { isKnown, type Recognition } from "./identify-sighting.ts";
import type { Sighting } from "./sighting.ts";

export interface SeenCard {
  sighting: Sighting;
  recognition: Recognition;
}

/** One entry for each card, however many programs or platforms listed it, in the order of first mention. */
export function mergeSightings(seen: SeenCard[], catalog: Catalog): SeenCard[] {
  const cards = mergeBySlot(seen.filter(({ sighting }) => sighting.slot));
  const byKind = new Map<string, SeenCard[]>();
  const file = (card: SeenCard): void => append(byKind, kindOf(card.recognition), card);
  cards.forEach(file);

  // With no slot to go by, a listing's second Polaris card is taken for the second that another listing has shown.
  const used = new Map<string, number>();
  const take = (listing: string, kind: string): SeenCard | undefined => {
    const count = used.get(`${listing}/${kind}`) ?? 0;
    const card = byKind.get(kind)?.[count];
    if (card) used.set(`${listing}/${kind}`, count + 1);
    return card;
  };
  for (const each of seen.filter(({ sighting }) => !sighting.slot)) {
    const { listing } = each.sighting;
    let same: SeenCard | undefined;
    for (const kind of possibleKinds(each.recognition, catalog)) same ??= take(listing, kind);
    if (same) absorb(same, each);
    else {
      cards.push(each);
      file(each);
      take(listing, kindOf(each.recognition));
    }
  }
  return cards.sort((a, b) => a.sighting.offset - b.sighting.offset);
}

function mergeBySlot(seen: SeenCard[]): SeenCard[] {
  const cards: SeenCard[] = [];
  const bySlot = new Map<string, SeenCard[]>();
  // rocminfo and AMD's clinfo leave out the PCI domain.
  const byBus = new Map<string, SeenCard>();
  for (const each of seen) {
    const { slot = "", runtimeName } = each.sighting;
    const bus = slot.slice(-"00:00.0".length);
    const inSlot = bySlot.get(slot) ?? (runtimeName && slot.startsWith("0000") ? [byBus.get(bus)] : []);
    const same = inSlot.find((card) => card && !conflict(card.recognition, each.recognition));
    if (same) absorb(same, each);
    else {
      cards.push(each);
      append(bySlot, slot, each);
      if (!runtimeName) byBus.set(bus, each);
    }
  }
  return cards;
}

/** Two machines' listings may share a slot. */
function conflict(a: Recognition, b: Recognition): boolean {
  return standing(a) > 1 && standing(b) > 1 && kindOf(a) !== kindOf(b);
}

function absorb(card: SeenCard, other: SeenCard): void {
  if (standing(other.recognition) > standing(card.recognition)) card.recognition = other.recognition;
  card.sighting.offset = Math.min(card.sighting.offset, other.sighting.offset);
  card.sighting.pci ??= other.sighting.pci;
}

/** How far a recognition is to be trusted. */
function standing(recognition: Recognition): number {
  if (!soleCard(recognition) && !recognition.declined) return 0;
  return recognition.isHearsay ? 1 : 2;
}

function kindOf(recognition: Recognition): string {
  return soleCard(recognition)?.gpu.gfx ?? recognition.declined?.name ?? "unknown";
}

function possibleKinds(recognition: Recognition, { gpus }: Catalog): string[] {
  const kind = kindOf(recognition);
  if (!isKnown(recognition)) return [kind];
  const overridden = gpus.filter(({ quirks }) => recognition.isHearsay && quirks.some(({ runsAs }) => runsAs === kind));
  return [kind, ...[...generationsOf(recognition.cards), ...overridden].map(({ gfx }) => gfx)];
}

function append(map: Map<string, SeenCard[]>, key: string, card: SeenCard): void {
  if (!map.get(key)?.push(card)) map.set(key, [card]);
}
