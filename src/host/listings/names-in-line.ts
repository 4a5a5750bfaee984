import { identifyName } from "../../catalog/cards/identify-name.ts";
import { amdVendorId, identifyPci, type PciIdentity } from "../../catalog/cards/identify-pci.ts";
import { type Identity, soleCard } from "../../catalog/cards/known-card.ts";
import { mentionsIn } from "../../catalog/cards/mentions.ts";
import type { Catalog } from "../../catalog/catalog.ts";

/** The ways in which one line names a card. */
export interface Names {
  pci?: PciIdentity;
  name?: string;
  targets: string[];
}

/** What the lines above say of this one. */
export interface Surroundings {
  /** They speak of AMD, so that "Hawaii" or "Phoenix" is a chip. */
  isAmds: boolean;
  /** They give another vendor's ID. */
  isForeign: boolean;
  /** They head a table that has a column of device IDs. */
  hasIdColumn: boolean;
}

const hex = "[0-9a-f]{4}";
const vendorAndId = new RegExp(
  String.raw`(?<![\w:.])(?:0x)?1002[:/ ](?:0x)?(${hex})\b(?: 0x${hex}:0x${hex} 0x([0-9a-f]{2}))?|\b0x(${hex}):0x1002\b`,
  "i",
);
const labelledId = new RegExp(
  String.raw`(?:\b(?:device|chip|gpu|asic|pci)[ _-]?id|\bDID|\bcard (?:series|model)|\bdevice)\W{1,5}0x(${hex})\b|\) \(0x(${hex})\)$|(?<=[:=] \W?(?:AMD )?Device )(${hex})\b`,
  "i",
);
// Rust programs print both IDs in decimal.
const decimalId = /\bvendor(?:_?id)?\W{1,3}4098\W{1,3}device(?:_?id)?\W{1,3}(\d{4,5})\b/i;
const idInRow = new RegExp(String.raw`^\d{1,2} (?:\d{1,2} )?\[?(?:0x)?(${hex})\b`, "i");

const target = "gfx[0-9a-f]{3,4}";
const flaggedTarget = `${target}(?::[a-z]+[+-])*`;
/** What a library was built for, or a variable asks for, is no card of the machine's. */
const notCards = new RegExp(
  [
    String.raw`(?<!detected amdgpu versions \[[\w ]{0,80})${flaggedTarget}(?:(?:["',;/| ]{0,5}|,? (?:and|or) )${flaggedTarget})+`,
    String.raw`(?:\bsupport(?:s|ed)|available|(?:buil[dt]|compil)\w* (?:for|with)|_TARGETS?|targets|_ARCH\w*|arch(?:s|itectures|[ _]list)|(?:offload|amdgpu)-(?:arch|target)|mcpu|OVERRIDE\w*)[\w ]{0,24}?\W{1,4}${target}`,
  ].join("|"),
  "gi",
);
// Not as part of a file's or a package's name.
const loneTarget = new RegExp(String.raw`(?<![\w/.-])${target}(?![\w/-]|\.\w)`, "g");

const separators = /[:=|,;"'(){}]| @ | - /;
const brand = /\b(?:AMD|ATI|Radeon|RADV|Instinct|FirePro|RX ?\d{3,4}|(?:Navi|Polaris) ?\d\d)(?![a-z]{3})/i;
const productBrand = /radeon|instinct|firepro|\brx/i;
/** How Mesa names a card that it has no product name for, also one that is older than GCN. */
const mesaChip = /^AMD [A-Z]{2,12}\d{0,3}$/;
const processor = /ryzen|athlon|epyc|processor|\bapu\b|(?:with|w\/) radeon|compute cores/i;
/** Where a name ends and a sentence or a table's next column goes on. */
const afterName =
  / (?:on|in|is|at|to|as|or|of|by|it|and|for|but|has|LLVM|DRM|ACO)\b.*|\. .*| ?[[\]].*|(?<=\d{3}\D{0,12}) \d+(?:\.\d+)?(?: |$)(?!SP).*/i;
const mostSegments = 40;

/** Reads the names of cards wherever they stand in a line, whichever program printed it. */
export class NameReader {
  private readonly segments = new Map<string, Segment>();

  constructor(private readonly catalog: Catalog) {}

  namesIn(wholeLine: string, surroundings: Surroundings): Names {
    const line = wholeLine
      .replace(notCards, " ")
      .replace(/ ?\((?:tm|r)\)/gi, "")
      .replace("[AMD/ATI]", ": AMD");
    const targets = [...new Set(line.match(loneTarget))];
    const mayNameChip = surroundings.isAmds || /\b(?:gpu|device|card)/i.test(line);
    const parts = line.split(separators, mostSegments).map((part) => this.segment(part.trim()));
    const chip = parts.find(({ isChip, isBranded }) => isChip && (isBranded || mayNameChip));
    const products = parts.filter(({ identity, isChip }) => identity && !isChip);
    // A line that names cards of three generations is a list of what something supports.
    if (new Set(products.map(({ identity }) => identity && soleCard(identity)?.gpu)).size > 2) return { targets: [] };
    const label = products[0] ?? parts.find(({ text }) => productBrand.test(text) && !processor.test(text));
    return { pci: this.pciIn(line, surroundings), name: nameFrom(chip, label), targets };
  }

  private pciIn(line: string, { isForeign, hasIdColumn }: Surroundings): PciIdentity | undefined {
    const paired = vendorAndId.exec(line);
    const alone = isForeign ? null : (labelledId.exec(line) ?? (hasIdColumn ? idInRow.exec(line) : null));
    const inDecimal = decimalId.exec(line)?.[1];
    const deviceId = inDecimal
      ? Number(inDecimal).toString(16)
      : (paired?.[1] ?? paired?.[3] ?? alone?.[1] ?? alone?.[2] ?? alone?.[3])?.toLowerCase();
    if (!deviceId) return undefined;
    const pci = { vendorId: amdVendorId, deviceId, revision: paired?.[2]?.toLowerCase() };
    const { cards, declined } = identifyPci(pci, this.catalog);
    // The old cards' ranges are wide enough to hold any vendor's ID.
    const isSure = paired?.[0].includes(":") || !declined?.olderThanGcn;
    return cards.length > 0 || (declined && isSure) ? pci : undefined;
  }

  private segment(part: string): Segment {
    const known = this.segments.get(part) ?? readSegment(part, this.catalog);
    this.segments.set(part, known);
    return known;
  }
}

interface Segment {
  text: string;
  identity?: Identity;
  isChip?: boolean;
  isBranded?: boolean;
}

/** The words of a segment that may be a card's name. */
function nameWithin(part: string): string {
  // The PCI database puts the chip first, as in "Ellesmere [Radeon RX 580]".
  const bracketed = /[\w /]{1,50} \[(?:AMD )?(?:Radeon|FirePro|Instinct)[^\]]{0,120}\]/i.exec(part)?.[0];
  if (bracketed) return bracketed.replace(/^.*\b(?:AMD|ATI) (?=.*\[)/i, "").trim();
  const start = Math.max(0, part.search(brand));
  return part
    .slice(start, start + 160)
    .replace(/^(?:AMD[ /])?(?:ATI |RADV[ _/])/i, "")
    .replace(afterName, "");
}

function readSegment(part: string, catalog: Catalog): Segment {
  const isBranded = brand.test(part);
  const text = nameWithin(part);
  const mayBeName = isBranded || /^[a-z]\w{2,20}(?: \w{1,12}){0,2}$/i.test(text);
  if (!mayBeName || processor.test(part) || /^gfx\w+$/.test(text)) return { text: "" };

  const [first = []] = mentionsIn(`${text.toLowerCase()} []`, catalog);
  const isChip = first.some(({ kind }) => kind === "chip");
  if (!isChip && !productBrand.test(text) && !mesaChip.test(text)) return { text };
  // Without a brand, "Sun Dec" and "Phoenix Technologies" are no chips.
  if (!isBranded && !isWholeChip(text, first[0]?.chip)) return { text: "" };
  const identity = identifyName(`${text} []`, catalog);
  const isKnown = identity.cards.length > 0 || identity.declined?.vendorId === amdVendorId;
  // A series such as "R9 200" is an alias of several chips, and so is none of them.
  return isKnown ? { text, identity, isChip: isChip && soleCard(identity) !== undefined, isBranded } : { text };
}

function isWholeChip(text: string, chip?: { name: string; aliases: string[] }): boolean {
  const squeezed = (name: string): string => name.toLowerCase().replace(/[ _]/g, "");
  const bare = squeezed(text.replace(/ (?:XTX?|XL|PRO|LE|GL)$/i, ""));
  return chip ? [chip.name, ...chip.aliases].some((name) => squeezed(name) === bare) : /^gfx/i.test(text);
}

/** The product's name where it agrees with the chip. Otherwise the chip decides, and so leads as in lspci. */
function nameFrom(chip: Segment | undefined, product: Segment | undefined): string | undefined {
  if (!chip?.identity) return product?.identity ? product.text : undefined;
  if (!product || chip.text.includes("[")) return chip.text;
  const agrees = product.identity && soleCard(product.identity)?.gpu === soleCard(chip.identity)?.gpu;
  return agrees ? product.text : `${chip.text} [${product.text}]`;
}
