import type { Catalog } from "../catalog.ts";
import type { DeclinedProfile } from "../declined-profile.ts";
import type { Chip, GpuProfile } from "../gpu-profile.ts";

/** A place in the profiles, as closely as a name or an ID tells it. */
export interface KnownCard {
  gpu: GpuProfile;
  chip?: Chip;
  product?: string;
}

/** What a name or an ID stands for: nothing, cards of one or more generations, or a card that gpuenv declines. */
export interface Identity {
  cards: KnownCard[];
  declined?: DeclinedProfile;
}

export function generationsOf(cards: KnownCard[]): GpuProfile[] {
  return [...new Set(cards.map(({ gpu }) => gpu))];
}

/** The card, unless the identity is unknown or spans generations. */
export function soleCard({ cards }: Identity): KnownCard | undefined {
  return generationsOf(cards).length === 1 ? cards[0] : undefined;
}

/** Where one of the user's own profiles claims a name or an ID, the built-in ones lose it. */
export function preferUsers<T extends KnownCard>(cards: T[], catalog: Catalog): T[] {
  const users = cards.filter(({ gpu }) => catalog.userGpus.includes(gpu.gfx));
  return users.length > 0 ? users : cards;
}

/** The product's name, or else one made of the chip's, such as "Radeon (polaris10)". */
export function nameOfCard({ gpu, chip, product }: KnownCard): string {
  if (product) return product;
  if (!chip) return gpu.example;
  const [only, second] = chip.products;
  return only && !second ? only : `Radeon ${gpu.title} (${chip.name})`;
}
