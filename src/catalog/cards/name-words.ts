/** No card's name is longer, and the limit bounds the work on any one name. */
export const longestName = 300;

const marks = /\((?:tm|r)\)|[™®]/g;
// Such as "8GB", "8192 MB", ASUS's "O8G", "GDDR5", "256-bit" and "V2", but not "Ryzen 5 5600G" or "Pro V620".
const memoryAndEdition =
  /(?<![a-z\d])(?:o?\d\d? ?g(?:i?b|o|d\d)?|\d{3,5} ?mi?b|g?ddr\dx?|hbm\d?|\d{2,4}[ -]?bits?|v\d)(?![a-z\d])/g;
// The number alone tells one Ryzen from another.
const ryzenTier = /ryzen[ -]?(?:ai\b[ -]?)?(?:max\+?[ -]?)?(?:[3579][ -]|[3579](?=\d{4}))?(?:pro\b|embedded)?/g;
const fillerWords = `advanced micro devices inc technologies nee amd ati radeon radv amdgcn amdhsa
  graphics series gpu card edition ghz oc oem lp le se tm with`;
const filler = new RegExp(`(?<![a-z])(?:${fillerWords.replace(/\s+/g, "|")})(?![a-z])`, "g");
const word = /[a-z]+|[\d#]+/g;

/** Lower case, with no trade marks. */
export function plainName(name: string): string {
  return name.slice(0, longestName).toLowerCase().replace(marks, " ").trim();
}

/** The words that tell one card from another. `RX580 8GB` and `AMD Radeon(TM) RX 580 Series` both give rx, 580. */
export function wordsOf(name: string): string[] {
  return normalised(plainName(name)).replace(filler, " ").match(word) ?? [];
}

export function allWordsOf(name: string): string[] {
  return normalised(plainName(name)).match(word) ?? [];
}

/** The form in which names are compared, whatever their spacing. */
export function keyOf(name: string): string {
  return wordsOf(name).join("");
}

/** `keyOf` each name. One pass over all the catalog's names is several times quicker than one for each. */
export function keysOf(names: string[]): string[] {
  const text = names.join("\uffff").toLowerCase().replace(marks, " ");
  return normalised(text)
    .replace(filler, "")
    .replace(/[^a-z\d#\uffff]+/g, "")
    .split("\uffff");
}

function normalised(text: string): string {
  return text
    .replace(memoryAndEdition, " ")
    .replace(ryzenTier, " ryzen ")
    .replace(/(?<=\d{4}) (?:mobile|laptop)/g, " m")
    .replace(/\bamd(?!gcn|hsa)|radeon/g, " $& ");
}

export function isNumber(word: string | undefined): boolean {
  return /^\d/.test(word ?? "");
}
