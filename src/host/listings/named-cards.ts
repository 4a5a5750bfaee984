import { fullSlot } from "../../catalog/cards/identify-pci.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { NameReader, type Names } from "./names-in-line.ts";
import { otherFunction, type Sighting } from "./sighting.ts";

export interface NamedSighting extends Sighting {
  /** The text numbers it as a device, and does not merely speak of it. */
  isNumbered: boolean;
}

/** How programs number their devices: "GPU[0]", "Device #1", "cuda:0", "id=0", "[0 AMD", "0 = AMD" and the like. */
const numbering =
  /\b(?<word>gpu|device|card|adapter|cuda|rocm|vulkan|agent|amdgpu)(?: id)?(?: ?[[#=]{0,2}|: ?| = )(?<number>\d{1,2}(?![\w.:]\w|\w)|GPU-\w+)|\bid=(?<id>\d{1,2}\b|GPU-\w+)|(?:^|\[|: )(?<bare>\d{1,2})(?: = | (?=AMD|Radeon|\d{1,2} \[?0x|\[?0x|[0-9a-f]{4} ))/i;
/** These begin another device, and give it no number. */
const nextDevice = /\*-display|initializing kernel modesetting/;
const restart = /Linux version|kernel modesetting enabled/;
/** Under each of these the same cards come again. */
const heading = /\b(?:HIP|OpenCL|CUDA) (?:Info|API)\b|Platform (?:ID )?#?\d/i;
const listHeading = /(?:support|available|built|compiled|bundled|targets|architectures).{0,60}:$/i;
const amd = /\b(?:amd|radeon|radv|rocm|advanced micro|ati\b)/i;
/** A board's maker has IDs of its own, and a sentence may speak of a card that nobody has yet. */
const notOwnCard = /subsys|\b(?:buy(?:ing)?|upgrad(?:e|ing) to)\b/i;
const slotInLine = /\b[0-9a-f]{4}:[0-9a-f]{2}:[01][0-9a-f]\.[0-7]\b/i;
const vendorField = /vendor[ _]?id\W{1,5}0x([0-9a-f]{4,5})/i;
/** How far a device's number or vendor reaches down. */
const blockLines = 12;
const longestLine = 2000;
const mostSightings = 256;

/** The cards that any text names, by product, chip, target or PCI ID. One sighting for each device of each listing. */
export function namedSightings(text: string, catalog: Catalog): NamedSighting[] {
  const reader = new NameReader(catalog);
  const found = new Map<string, NamedSighting>();
  const last = { device: -Infinity, amd: -Infinity, foreign: -Infinity, list: -Infinity };
  let [row, count, section, hasIdColumn] = [0, 0, "", false];
  let device = { form: "", number: "" };

  for (const { index: offset, 0: wholeLine } of text.matchAll(/.+/g)) {
    const line = wholeLine.slice(0, longestLine);
    row++;
    if (restart.test(line)) count = 0;
    section = heading.exec(line)?.[0] ?? section;
    hasIdColumn ||= /\bDID\b|Model : Revision/.test(line);
    if (amd.test(line)) last.amd = row;
    const vendor = vendorField.exec(line)?.[1];
    if (vendor) last.foreign = vendor === "1002" ? -Infinity : row;
    const begun = nextDevice.exec(line)?.[0];
    const numbered = begun ? { form: begun, number: String(count++) } : numberOf(line);
    if (numbered) [device, last.device] = [numbered, row];
    const isListItem = last.list === row - 1 && /^(?:\W{0,3}|\S*)gfx\S*(?: \S+){0,4}$|^[-*] /.test(line);
    if (isListItem || listHeading.test(line)) last.list = row;
    if (isListItem || otherFunction.test(line) || notOwnCard.test(line)) continue;

    const near = (mark: number): boolean => row - mark <= blockLines;
    const names = reader.namesIn(line, { isAmds: near(last.amd), isForeign: near(last.foreign), hasIdColumn });
    const isNumbered = near(last.device);
    const slot = fullSlot(slotInLine.exec(line)?.[0] ?? "");
    for (const [place, seen] of sightingsOf(names).entries()) {
      const listing = isNumbered ? `${section} ${device.form}` : `line ${row}`;
      const key = isNumbered ? `${listing} ${device.number} ${place}` : "";
      const filed = file(found, `${key} ${slot}`, { ...seen, offset, listing, slot, isNumbered, certain: false });
      // Vulkan lists a card once for each of its drivers.
      if (/\bRADV\b/.test(line)) filed.listing = `${listing} RADV`;
    }
    // A line that numbers a device and names it is a whole entry.
    if (numbered && (names.name || names.pci)) last.device = -Infinity;
  }
  return [...found.values()];
}

function numberOf(line: string): { form: string; number: string } | undefined {
  const match = numbering.exec(line);
  const { number, id, bare } = match?.groups ?? {};
  const own = number ?? id ?? bare;
  // Vulkan and ROCm number the same cards each in its own way.
  const library = /library=\w+/.exec(line)?.[0] ?? "";
  return match && own ? { form: `${match[0].replace(own, "")}${library}`, number: own } : undefined;
}

type Named = Pick<Sighting, "pci" | "name" | "runtimeName">;

function sightingsOf({ pci, name, targets }: Names): Named[] {
  if (pci || name) return [{ pci, name, runtimeName: targets[0] }];
  return targets.map((runtimeName) => ({ runtimeName }));
}

/** The lines of one numbered device fill one sighting. Other lines give one for each way of naming. */
function file(found: Map<string, NamedSighting>, device: string, seen: NamedSighting): NamedSighting {
  const key = seen.isNumbered ? device : `${device} ${seen.pci?.deviceId} ${seen.name} ${seen.runtimeName}`;
  const filed = found.get(key) ?? seen;
  if (found.size < mostSightings) found.set(key, filed);
  filed.pci ??= seen.pci;
  filed.name ??= seen.name;
  filed.runtimeName ??= seen.runtimeName;
  return filed;
}
