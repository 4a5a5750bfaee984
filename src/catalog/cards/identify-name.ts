import type { Catalog } from "../catalog.ts";
import { declinedByName } from "./declined-names.ts";
import { amdVendorId, identifyPci, type PciIdentity } from "./identify-pci.ts";
import { generationsOf, type Identity, type KnownCard } from "./known-card.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import type { NameKind } from "./name-index.ts";
import { plainName } from "./name-words.ts";

/** What a card's name stands for, as a person typed it or a program printed it. */
export function identifyName(fullName: string, catalog: Catalog): Identity {
  // Mesa ends its names with versions, whose numbers are no models.
  const name = plainName(fullName).replace(/\b(?:llvm|drm|aco)\b.*/, "");
  const id = pciIdIn(name);
  const byId = id && identifyPci(id, catalog);
  if (byId && (byId.declined || byId.cards.length > 0 || id.vendorId !== amdVendorId)) return byId;

  // Other vendors use the same numbers: there is a GeForce 610M and an Iris Pro 580.
  const otherVendors = catalog.declined.filter(({ vendorId }) => vendorId !== amdVendorId);
  const foreign = /amd|radeon|ryzen|(?<![a-z])rx/.test(name) ? undefined : declinedByName(name, otherVendors);
  if (foreign) return { cards: [], declined: foreign };

  const mentions = mentionsIn(name, catalog);
  const ofKind = (...kinds: NameKind[]): Mention[] =>
    mentions.map((cards) => cards.filter(({ kind }) => kinds.includes(kind))).filter(({ length }) => length > 0);
  const firm = ofKind("chip", "product");
  const loose = ofKind("model", "generation");
  const declined = firm.length > 0 ? undefined : declinedByName(name, catalog.declined);
  if (declined) return { cards: [], declined };
  return { cards: byMemory(firm.length > 0 ? agreed(firm, loose, name) : common(loose), name) };
}

/** `1002:67df`, or an AMD device ID alone where it cannot be a model's number: `67df`, `0x6600`, `Device 6600`. */
export function pciIdIn(name: string): PciIdentity | undefined {
  const revision = /\(rev ([0-9a-f]{2})\)/.exec(name)?.[1];
  const [, vendorId, deviceId] = /(?<![\w:])(?:0x)?([0-9a-f]{4}):(?:0x)?([0-9a-f]{4})(?![\w:])/.exec(name) ?? [];
  if (vendorId && deviceId) return { vendorId, deviceId, revision };
  const alone = /(?:^0x|(?:^|amd |ati\]? )device |^(?=\d+[a-f]))([0-9a-f]{4})(?: [([]|$)/.exec(name)?.[1];
  return alone ? { vendorId: amdVendorId, deviceId: alone, revision } : undefined;
}

function agreed(firm: Mention[], loose: Mention[], name: string): KnownCard[] {
  // lspci prints the chip, and then in brackets whichever products have been reported with its ID.
  const [first = []] = firm;
  const leads = name.includes("[") && first.every(({ kind }) => kind === "chip") && generationsOf(first).length === 1;
  const hasChip = firm.flat().some(({ kind }) => kind === "chip");
  const cards = leads ? first : common(hasChip ? firm : [...firm, ...loose]);
  const products = [...firm, ...loose]
    .flat()
    .filter(({ gpu, chip, product }) => product && cards.some((card) => card.gpu === gpu && card.chip === chip));
  const isOneProduct = new Set(products.map(({ product }) => product)).size === 1;
  return isOneProduct && generationsOf(cards).length === 1 ? products : cards;
}

/** The generations that every mention allows, or, where they disagree, all of theirs. */
function common(mentions: Mention[]): KnownCard[] {
  const all = mentions.flat();
  const shared = all.filter(({ gpu }) => mentions.every((cards) => cards.some((card) => card.gpu === gpu)));
  return shared.length > 0 ? shared : all;
}

/** A few products differ only in their memory. */
function byMemory(cards: KnownCard[], name: string): KnownCard[] {
  const size = /(?<!\d)(\d\d?) ?gb?\b/.exec(name)?.[1];
  const matching = cards.filter(({ product }) => product?.endsWith(` ${size}GB`));
  return matching.length > 0 ? matching : cards;
}
