import { identifyName } from "../catalog/cards/identify-name.ts";
import { amdVendorId, identifyPci } from "../catalog/cards/identify-pci.ts";
import { type Identity, nameOfCard, soleCard } from "../catalog/cards/known-card.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { GpuProfile } from "../catalog/gpu-profile.ts";
import type { DetectedGpu } from "../host/detected-gpu.ts";

/** An AMD card, on the host or named in text. */
export interface Card {
  name: string;
  /** Left out for a card older than GCN, or newer than the profiles. */
  profile?: GpuProfile;
  beforeGcn?: boolean;
  integrated: boolean;
  slot?: string;
}

export function cardOf({ name, profile, chip, declined, slot }: DetectedGpu): Card {
  const integrated = chip?.integrated ?? profile?.chips.every((each) => each.integrated) ?? false;
  return { name, profile, beforeGcn: declined?.olderThanGcn, integrated, slot };
}

/** The card that a PCI ID, a target, a chip or a product name stands for, trusted in that order. */
export function cardNamed(names: Record<string, string | undefined>, catalog: Catalog): Card | undefined {
  const { id, gfx, chip, product } = names;
  const byId = id && cardOfIdentity(identifyPci({ vendorId: amdVendorId, deviceId: id.toLowerCase() }, catalog));
  const name = gfx ?? chip ?? product;
  return byId || (name ? cardOfIdentity(identifyName(name, catalog)) : undefined);
}

function cardOfIdentity(identity: Identity): Card | undefined {
  const known = soleCard(identity);
  if (known) {
    const chips = known.chip ? [known.chip] : known.gpu.chips;
    const name = known.chip ? nameOfCard(known) : known.gpu.title;
    return { name, profile: known.gpu, integrated: chips.every(({ integrated }) => integrated) };
  }
  const { declined } = identity;
  return declined?.olderThanGcn ? { name: declined.title, beforeGcn: true, integrated: false } : undefined;
}

export function isSameCard(a: Card | undefined, b: Card | undefined): boolean {
  return a?.slot && b?.slot ? a.slot === b.slot : a?.profile === b?.profile;
}

/** The one that somebody with these cards most likely computes on: discrete, and the newest. */
export function likeliestCard(cards: Card[], catalog: Catalog): Card | undefined {
  const worth = ({ profile, integrated }: Card): number =>
    profile ? catalog.gpus.indexOf(profile) + (integrated ? 0 : catalog.gpus.length) : -1;
  return cards.toSorted((a, b) => worth(b) - worth(a))[0];
}
