import type { Catalog } from "../catalog.ts";
import type { KnownCard } from "./known-card.ts";
import { isNumber, keysOf } from "./name-words.ts";

/**
 * - `chip`: "navi31", or a target such as "gfx1100"
 * - `product`: a product's name with its series, "RX 7900 XTX"
 * - `model`: one without, "7900 XTX" or "780M"; other vendors use such numbers too
 * - `generation`: "RDNA 3"
 */
export type NameKind = "chip" | "product" | "model" | "generation";
export type NamedCard = KnownCard & { kind: NameKind };
/** By `keyOf` the name. */
export type NameIndex = Map<string, NamedCard[]>;

const series = /^(?:rx|hd|r[2-9](?=\d{3}|[a-z])|pro|aipro|firepro|instinct|ryzen(?:hx)?|athlon(?:silver|gold)?)/;

interface Names {
  keys: string[];
  cards: NamedCard[];
  lookUps: number;
  wholeIndex?: NameIndex;
}
const namesByCatalog = new WeakMap<Catalog, Names>();

const fewLookUps = 32;

/** `nameIndex` takes longer to build than all the rest of a plan, so the first few look-ups scan the names. */
export function cardsNamed(key: string, catalog: Catalog): NamedCard[] {
  const names = namesOf(catalog);
  const index = names.lookUps++ < fewLookUps ? buildIndex(names, key) : nameIndex(catalog);
  return index.get(key) ?? [];
}

export function nameIndex(catalog: Catalog): NameIndex {
  const names = namesOf(catalog);
  names.wholeIndex ??= buildIndex(names, "");
  return names.wholeIndex;
}

/** Of the names that hold `part`. Each is entered under its key or pieces of it, so no other can give that entry. */
function buildIndex({ keys, cards }: Names, part: string): NameIndex {
  const index: NameIndex = new Map();
  const stems: NameIndex = new Map();
  keys.forEach((key, position) => {
    const card = cards[position];
    if (!card || !key.includes(part)) return;
    add(index, key, card);
    const stem = card.kind === "product" && /^rx\d{4}(?=[a-z])/.exec(key)?.[0];
    if (stem) enter(stems, stem, card);
  });
  // "RX 6900" was never sold, and can only mean the RX 6900 XT.
  for (const [stem, longer] of stems) {
    if (!index.has(stem)) for (const card of longer) add(index, stem, card);
  }
  return index;
}

function namesOf(catalog: Catalog): Names {
  const names = namesByCatalog.get(catalog) ?? namesIn(catalog);
  namesByCatalog.set(catalog, names);
  return names;
}

function namesIn({ gpus }: Catalog): Names {
  const names: string[] = [];
  const cards: NamedCard[] = [];
  const push = (name: string, card: NamedCard): void => {
    names.push(name);
    cards.push(card);
  };
  for (const gpu of gpus) {
    push(gpu.gfx, { gpu, kind: "chip" });
    for (const alias of gpu.aliases) push(alias, { gpu, kind: "generation" });
    for (const chip of gpu.chips) {
      for (const name of [chip.name, ...chip.aliases]) push(name, { gpu, chip, kind: "chip" });
      for (const product of chip.products) push(product, { gpu, chip, product, kind: "product" });
    }
  }
  return { keys: keysOf(names), cards, lookUps: 0 };
}

/** A product is entered by its model too. */
function add(index: NameIndex, key: string, card: NamedCard): void {
  const { gpu, chip, product, kind } = card;
  const model = kind === "product" ? key.replace(series, "") : key;
  const isBare = kind === "product" && isNumber(key);
  if (!isBare) enter(index, key, card);
  if (isBare || model !== key) enter(index, model, { gpu, chip, product, kind: "model" });
}

function enter(index: NameIndex, key: string, card: NamedCard): void {
  if (key && !index.get(key)?.push(card)) index.set(key, [card]);
}
