import { pciIdIn } from "../../catalog/cards/identify-name.ts";
import { amdVendorId, fullSlot } from "../../catalog/cards/identify-pci.ts";
import { namesAmd, otherFunction, type Sighting, slotPattern, withoutVendor } from "./sighting.ts";

const sections =
  "System|Machine|Battery|Memory|CPU|Graphics|Audio|Network|Bluetooth|Logical|RAID|Drives|Partition|USB|Sensors";
// inxi drops the colons after its keys when it colours them for IRC, as it does for a pipe.
const landmark = new RegExp(
  String.raw`^(${sections})(?::|$| (?=Device-|Card))|(?<![^ \n])(?:(Device-\d\d?|Card-\d\d?):?|(Card):|(?:Display(?: Server)?|API|OpenGL):|^Display )`,
  "gm",
);
const firstKey = /(?:^| )(?:vendor|driver|type|arch|pcie|bus[- ]ID|chip[- ]ID)(?::| |$)/;
const busId = new RegExp(`bus[- ]ID:? (${slotPattern})`);
// Another program's output may follow with no heading between.
const otherOutput = new RegExp(`\n\n|(?<!ID:?)\n${slotPattern} `);
const longestDevice = 1000;

/** The devices in inxi's Graphics section, however it wrapped or indented them. */
export function* inxiSightings(text: string): Generator<Sighting> {
  let section: string | undefined;
  let listing = "inxi";
  let start: number | undefined;
  for (const { index, 0: mark, 1: heading, 2: numbered, 3: only } of text.matchAll(landmark)) {
    if (start !== undefined) yield* sighting(text, start, index, listing, section);
    if (heading) [section, listing] = [heading, `inxi ${index}`];
    const isGraphics = (numbered || only) && (section ?? "Graphics") === "Graphics";
    start = isGraphics ? index + mark.length : undefined;
  }
  if (start !== undefined) yield* sighting(text, start, text.length, listing, section);
}

function* sighting(text: string, start: number, end: number, listing: string, section?: string): Generator<Sighting> {
  const lines = text.slice(start, Math.min(end, start + longestDevice));
  const [own = ""] = lines.split(otherOutput, 1);
  const fields = own.replaceAll("\n", " ").trim();
  const [description = ""] = fields.split(firstKey, 1);
  const chipId = /chip[- ]ID:? ([0-9a-f]{4}:[0-9a-f]{4})/.exec(fields)?.[1];
  const pci = pciIdIn(chipId ?? description.toLowerCase());
  if (!(pci ? pci.vendorId === amdVendorId : namesAmd(description))) return;
  if (otherFunction.test(description) || /driver:? snd|class[- ]ID:? 04/.test(fields)) return;
  yield {
    offset: start,
    listing,
    name: withoutVendor(description),
    pci,
    slot: fullSlot(busId.exec(fields)?.[1] ?? ""),
    certain: section !== undefined || /driver:? (?:amdgpu|radeon)/.test(fields),
  };
}
