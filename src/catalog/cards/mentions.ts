import type { Catalog } from "../catalog.ts";
import { preferUsers } from "./known-card.ts";
import { cardsNamed, type NamedCard, type NameKind } from "./name-index.ts";
import { isNumber, wordsOf } from "./name-words.ts";

/** The cards that some words of a name may stand for. */
export type Mention = NamedCard[];

const longestMention = 8;
// A word from these changes which card is meant, where "Nitro" or "Gaming" does not.
const seriesWords = new Set(["pro", "firepro", "instinct", "ryzen", "athlon", "vega", "navi", "polaris", "gfx"]);
const suffixWords = new Set(["xtx", "gre"]);
const countWords = new Set(["sp", "cu"]);

/** The known names in a plain name, in order. Programs set its parts apart, as in "Navi 10 [RX 5700/5700 XT]". */
export function mentionsIn(name: string, catalog: Catalog): Mention[] {
  return name.split(/[[\](),:;/]/).flatMap((part) => {
    const words = wordsOf(part);
    const mentions: Mention[] = [];
    for (let start = 0; start < words.length; start++) {
      for (let end = Math.min(words.length, start + longestMention); end > start; end--) {
        const cards = cardsNamed(words.slice(start, end).join(""), catalog);
        const fitting = cards.filter(({ kind }) => fits(kind, words, start, end));
        if (fitting.length === 0) continue;
        const isShared = fitting.some(({ kind }) => kind === "generation");
        mentions.push(isShared ? fitting : preferUsers(chipOrProduct(fitting, part, name), catalog));
        start = end - 1;
        break;
      }
    }
    return mentions;
  });
}

/** Whether the words around a known name leave its meaning alone: "RX 580" is in "RX 580 XT", and is not meant. */
function fits(kind: NameKind, words: string[], start: number, end: number): boolean {
  const [before, next, afterNext] = [words[start - 1], words[end], words[end + 1]];
  if (kind === "generation") return start === 0 && end === words.length;
  // Board makers use such names too, as in "Strix RX 580".
  if (kind === "chip") return start === 0 && !words.slice(end).some(isNumber) && next !== "m";
  const endsWell = !next || (isNumber(next) ? countWords.has(afterNext ?? "") : isInert(next, suffixWords));
  if (kind === "product") return endsWell;
  const isVersion = words.length > 1 && words.every(isNumber);
  return endsWell && (!before || isInert(before, seriesWords)) && !isVersion;
}

function isInert(word: string, meaningful: Set<string>): boolean {
  return word.length > 2 && !isNumber(word) && !meaningful.has(word);
}

/** "Vega 10" is a chip, and "Radeon Vega 10" is an APU's graphics. With nothing to tell which, it is both. */
function chipOrProduct(cards: NamedCard[], part: string, name: string): NamedCard[] {
  const chips = cards.filter(({ kind }) => kind === "chip");
  const others = cards.filter(({ kind }) => kind !== "chip");
  if (chips.length === 0 || others.length === 0) return cards;
  if (chips.some(({ chip }) => chip && part.trim().endsWith(chip.name) && !part.includes("radeon"))) return chips;
  if (part.includes("radeon")) return others;
  return name.includes("[") || !others.some(({ kind }) => kind === "product") ? chips : cards;
}
