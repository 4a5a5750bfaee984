import { identifyName } from "../catalog/cards/identify-name.ts";
import { fullSlot } from "../catalog/cards/identify-pci.ts";
import { type KnownCard, nameOfCard, soleCard } from "../catalog/cards/known-card.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { GpuProfile } from "../catalog/gpu-profile.ts";
import type { HostFacts, HostGpu } from "../host/host-facts.ts";
import { ambiguousName, declinedCard, emptySlot, noUsableCard, unknownName, unusableCard } from "./card-refusals.ts";

export interface CardChoice {
  gpu: GpuProfile;
  cardName: string;
  /** The host's card of that generation, where it has one. */
  card?: HostGpu;
  notes: string[];
}

type ProfiledCard = HostGpu & { profile: GpuProfile };

/** The card that `--gpu` asks for, or with no name the host's. */
export function chooseCard(typed: string | undefined, catalog: Catalog, host: HostFacts): CardChoice {
  if (typed === undefined) return defaultCard(host);
  const slot = fullSlot(typed.trim());
  if (slot) return cardInSlot(slot, host);

  const identity = identifyName(typed, catalog);
  if (identity.declined) throw declinedCard(JSON.stringify(typed), identity.declined);
  if (identity.cards.length === 0) throw unknownName(typed, catalog);
  const wanted = soleCard(identity);
  if (!wanted) throw ambiguousName(typed, identity.cards, host);
  return namedCard(wanted, identity.cards, host);
}

function defaultCard(host: HostFacts): CardChoice {
  const cards = profiledCards(host);
  const [card] = cardsByPreference(host);
  if (!card) throw noUsableCard(host);
  const others = cards.filter((other) => other !== card);
  const why = isDiscrete(card) && !others.some(isDiscrete) ? "the discrete card" : "one of several cards";
  const notes = others.length > 0 ? [`using ${placed(card)}, ${why}; ${otherChoices(others)}`] : [];
  return { gpu: card.profile, cardName: card.name, card, notes };
}

function cardInSlot(slot: string, host: HostFacts): CardChoice {
  const card = host.gpus.find((gpu) => gpu.slot === slot);
  if (card?.profile) return { gpu: card.profile, cardName: card.name, card, notes: [] };
  const unusable = card ?? host.otherGpus?.find((gpu) => gpu.slot === slot);
  throw unusable ? unusableCard(unusable) : emptySlot(slot, host);
}

/** `meanings` has `wanted` first, and after it any other chip that the name was sold on. */
function namedCard(wanted: KnownCard, meanings: KnownCard[], host: HostFacts): CardChoice {
  const { gpu, chip, product } = wanted;
  const sharesId = ({ deviceId }: HostGpu): boolean => gpu.chips.some((each) => each.sharedPciIds.includes(deviceId));
  const cards = profiledCards(host).filter((card) => card.profile.gfx === gpu.gfx || sharesId(card));
  const sameChip = (card: HostGpu): boolean =>
    sharesId(card) || meanings.some((meant) => !meant.chip || meant.chip.name === card.chip?.name);
  const card = best(cards, [({ name }) => name === product, sameChip, isDiscrete, isReady]);
  if (!card) return { gpu, cardName: product ?? chip?.products[0] ?? gpu.example, notes: [] };

  const others = cards.filter((other) => other !== card);
  const differs = !sameChip(card) || (product && card.name !== product && card.chip?.products.includes(card.name));
  const notes = [
    ...(differs ? [`this host has no ${nameOfCard(wanted)}; using ${placed(card)}, of the same generation`] : []),
    ...(others.length > 0 ? [`using ${placed(card)}; ${otherChoices(others)}`] : []),
  ];
  return { gpu, cardName: product && !differs ? product : card.name, card, notes };
}

/** Discrete cards first, and among equals those that are ready. */
export function cardsByPreference(host: HostFacts): ProfiledCard[] {
  const rank = (card: HostGpu): number => (isDiscrete(card) ? 0 : 2) + (isReady(card) ? 0 : 1);
  return profiledCards(host).sort((a, b) => rank(a) - rank(b));
}

function profiledCards({ gpus }: HostFacts): ProfiledCard[] {
  return gpus.filter((card): card is ProfiledCard => card.profile !== undefined);
}

/** The first card that is left when each preference in turn has narrowed the field, where it can. */
function best(cards: ProfiledCard[], preferences: ((card: HostGpu) => boolean)[]): ProfiledCard | undefined {
  return preferences.reduce((field, prefers) => (field.some(prefers) ? field.filter(prefers) : field), cards)[0];
}

const isDiscrete = ({ chip }: HostGpu): boolean => !chip?.integrated;
// A card that is kept for a virtual machine is bound to vfio-pci, and has no render node.
const isReady = ({ renderNode }: HostGpu): boolean => renderNode !== undefined;
const placed = ({ name, slot }: HostGpu): string => `${name} at ${slot}`;

function otherChoices(others: HostGpu[]): string {
  return others.map(({ name, slot }) => `--gpu ${slot} picks ${name}`).join(", ");
}
