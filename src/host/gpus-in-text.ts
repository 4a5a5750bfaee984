import { amdVendorId } from "../catalog/cards/identify-pci.ts";
import { generationsOf, soleCard } from "../catalog/cards/known-card.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { cleanPaste } from "./clean-paste.ts";
import type { DetectedGpu } from "./detected-gpu.ts";
import { bareNameSightings } from "./listings/bare-names.ts";
import { identifySighting, isKnown, type Recognition } from "./listings/identify-sighting.ts";
import { inxiSightings } from "./listings/inxi.ts";
import { lspciSightings } from "./listings/lspci.ts";
import { mergeSightings, type SeenCard } from "./listings/merge-sightings.ts";
import { runtimeSightings } from "./listings/runtimes.ts";
import type { Sighting } from "./listings/sighting.ts";

/** The AMD GPUs in pasted output of lspci, inxi, rocminfo and clinfo, in the order found. */
export function gpusInText(pasted: string, catalog: Catalog): DetectedGpu[] {
  const text = cleanPaste(pasted);
  const listed = recognised([lspciSightings(text), inxiSightings(text), runtimeSightings(text)], catalog);
  const cards = mergeSightings(listed, catalog);
  const [only, second] = cards;
  if (second || (only && (only.sighting.pci || isKnown(only.recognition)))) return cards.map(detected);

  const bare = mergeSightings(recognised([bareNameSightings(text)], catalog), catalog);
  if (!only) return bare.map(detected);
  // With an old PCI database inxi prints just "Device-1: AMD", and still names the renderer.
  const renderer = bare.length === 1 ? bare[0]?.recognition : undefined;
  return [detected({ ...only, recognition: renderer ?? only.recognition })];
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
