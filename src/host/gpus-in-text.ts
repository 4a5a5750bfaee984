import { amdVendorId } from "../catalog/cards/identify-pci.ts";
import { generationsOf, soleCard } from "../catalog/cards/known-card.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { cleanPaste } from "./clean-paste.ts";
import type { DetectedGpu } from "./detected-gpu.ts";
import { identifySighting, isKnown, type Recognition } from "./listings/identify-sighting.ts";
import { inxiSightings } from "./listings/inxi.ts";
import { lspciSightings } from "./listings/lspci.ts";
import { mergeSightings, type SeenCard } from "./listings/merge-sightings.ts";
import { type NamedSighting, namedSightings } from "./listings/named-cards.ts";
import { runtimeSightings } from "./listings/runtimes.ts";
import type { Sighting } from "./listings/sighting.ts";

const mostLooseTargets = 3;

/** The AMD GPUs in pasted text, in the order found: those that a listing describes, and those that any line names. */
export function gpusInText(pasted: string, catalog: Catalog): DetectedGpu[] {
  const text = cleanPaste(pasted);
  const listings = recognised([lspciSightings(text), inxiSightings(text), runtimeSightings(text)], catalog);
  const listed = mergeSightings(listings, catalog);
  // The PCI bus has all the cards that there are.
  if (listings.some(({ sighting }) => sighting.listing.startsWith("lspci"))) return listed.map(detected);

  const [only, second] = listed;
  const isSettled = second || (only && (only.sighting.pci || isKnown(only.recognition)));
  const sightings = namedSightings(text, catalog);
  if (isSettled) {
    const others = namedCards(sightings.filter(isDevice), catalog).filter((card) => !isAmong(card, listed));
    return [...listed, ...others].sort((a, b) => a.sighting.offset - b.sighting.offset).map(detected);
  }
  const named = namedCards(sightings, catalog);
  // With an old PCI database inxi prints just "Device-1: AMD", and still names the renderer.
  if (only && named.length < 2) return [detected({ ...only, recognition: (named[0] ?? only).recognition })];
  return named.map(detected);
}

const isDevice = ({ isNumbered, name, pci }: NamedSighting): boolean => Boolean(pci || (isNumbered && name));

function isAmong({ recognition }: SeenCard, cards: SeenCard[]): boolean {
  const generations = generationsOf(recognition.cards);
  return cards.some(
    ({ recognition: other }) =>
      other.isHearsay ||
      !isKnown(other) ||
      (other.declined && other.declined === recognition.declined) ||
      other.cards.some(({ gpu }) => generations.includes(gpu)),
  );
}

function namedCards(sightings: NamedSighting[], catalog: Catalog): SeenCard[] {
  const loose = new Set<Sighting>(sightings.filter(({ isNumbered }) => !isNumbered));
  const seen = recognised([sightings], catalog);
  const isSure = ({ recognition }: SeenCard): boolean => !recognition.isHearsay && soleCard(recognition) !== undefined;
  const isLooseTarget = ({ sighting, recognition }: SeenCard): boolean => recognition.isHearsay && loose.has(sighting);
  // A target on its own may be what an override makes of a card that is named, and many of them are a library's.
  const targets = new Set(seen.filter(isLooseTarget).map(({ recognition }) => recognition.reportedTarget));
  const cards =
    seen.some(isSure) || targets.size > mostLooseTargets ? seen.filter((each) => !isLooseTarget(each)) : seen;
  return mergeSightings([...cards.filter(isSure), ...cards.filter((each) => !isSure(each))], catalog);
}

function recognised(sources: Iterable<Sighting>[], catalog: Catalog): SeenCard[] {
  const seen: SeenCard[] = [];
  // A long log repeats a few names many times.
  const recognitions = new Map<string, Recognition>();
  for (const source of sources) {
    for (const sighting of source) {
      const { name, runtimeName, pci, certain } = sighting;
      const key = `${name}\n${runtimeName}\n${pci?.deviceId}\n${pci?.revision}`;
      const recognition = recognitions.get(key) ?? identifySighting(sighting, catalog);
      recognitions.set(key, recognition);
      const isForeign = (recognition.declined?.vendorId ?? amdVendorId) !== amdVendorId;
      if (!isForeign && (certain || isKnown(recognition))) seen.push({ sighting, recognition });
    }
  }
  return seen;
}

function detected({ sighting, recognition }: SeenCard): DetectedGpu {
  const { name, cards, declined, reportedTarget } = recognition;
  const card = soleCard(recognition);
  return {
    name,
    profile: card?.gpu,
    chip: card?.chip,
    declined,
    candidates: !card && cards.length > 0 ? generationsOf(cards) : undefined,
    reportedTarget,
    slot: sighting.slot,
    deviceId: sighting.pci?.deviceId,
  };
}
