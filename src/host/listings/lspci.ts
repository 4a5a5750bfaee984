import { pciIdIn } from "../../catalog/cards/identify-name.ts";
import { amdVendorId, fullSlot } from "../../catalog/cards/identify-pci.ts";
import { namesAmd, otherFunction, type Sighting, slotPattern, withoutVendor } from "./sighting.ts";

const className = "(?:VGA compatible|XGA compatible|Display|3D) controller|Processing accelerators";
const classCode = "03(?:0[0-2]|80)|1200";
const gpuClass = String.raw`(?:${className})(?: \[\w{4}\])?|(?:Class )?\[?(?:${classCode})\]?`;

// A description ends with its line, or at the next device where a paste has lost its line ends.
const described = new RegExp(
  String.raw`(?<![\w:.[])(?:(${slotPattern}) (?:${gpuClass})|(?:${className})(?: \[\w{4}\])?): ?((?:(?! ${slotPattern} | Subsystem:).){0,300})(?=\n(.{1,300})|)`,
  "gi",
);
const quoted = new RegExp(
  `(${slotPattern}) "(?:${gpuClass})" "([^"\n]{1,100})" "([^"\n]{1,200})"(?: -r([0-9a-f]{2}))?`,
  "gi",
);
const record = new RegExp(
  `^(?:Slot|Device): (${slotPattern})\nClass: (?:${gpuClass})\nVendor: (.{1,100})\nDevice: (.{1,200})(?:\n(?:S[VD]|Phy).{1,200}){0,3}(?:\nRev: ([0-9a-f]{2}))?`,
  "gim",
);
// A root bus, or a leaf: the bus that it lies on where the line shows it, its device and function, its description.
const treePart =
  /\[([0-9a-f]{4}):[0-9a-f]{2}\](?=-)|(?:([0-9a-f]{2})(?:-[0-9a-f]{2})?\]--?[-+]|[+\\])-([01][0-9a-f]\.[0-7]) (.{1,300})/g;

/** The GPUs in every form of lspci's output: plain, -n, -nn, -k, -v, -m, -mm, -vmm and -tv. */
export function* lspciSightings(text: string): Generator<Sighting> {
  for (const { index, 1: slot, 2: description = "", 3: nextLine = "" } of text.matchAll(described)) {
    // Mail and narrow terminals wrap the line. What lspci itself prints next always has a colon early on.
    const isWrapped = !/\(rev |:[0-9a-f]{4}\]/.test(description) && /^[^:]{0,200}(?:\]|\(rev |\[1002:)/.test(nextLine);
    const isOwnLine = /^[|+\\-]/.test(nextLine) || (namesAmd(description) && namesAmd(nextLine) && nextLine[0] !== "[");
    yield* sighting(index, slot, isWrapped && !isOwnLine ? `${description} ${nextLine}`.trim() : description);
  }
  for (const pattern of [quoted, record]) {
    for (const { index, 1: slot, 2: vendor = "", 3: device = "", 4: revision } of text.matchAll(pattern)) {
      yield* sighting(index, slot, `${joined(vendor, device)}${revision ? ` (rev ${revision})` : ""}`);
    }
  }
  yield* treeSightings(text);
}

/** The fields of -mm as plain lspci prints them. */
function joined(vendor: string, device: string): string {
  const [vendorId, deviceId] = [vendor, device].map((field) => /(?:^|\[)([0-9a-f]{4})\]?$/.exec(field)?.[1]);
  if (!vendorId || !deviceId) return `${vendor} ${device}`;
  const names = [vendor, device].map((field) => field.replace(/ ?\[?[0-9a-f]{4}\]?$/, ""));
  return `${names.join(" ")} [${vendorId}:${deviceId}]`.trim();
}

/** A tree gives no classes, but a GPU is its card's first function. */
function* treeSightings(text: string): Generator<Sighting> {
  let domain = "0000";
  let listing = "lspci -t";
  for (const { index, 1: root, 2: bus, 3: unit = "", 4: description = "" } of text.matchAll(treePart)) {
    if (root) [domain, listing] = [root, `lspci -t ${index}`];
    if (!unit.endsWith(".0") || otherFunction.test(description) || description.includes("[AMD] ")) continue;
    // On the root bus AMD's vendor ID is also a chipset's.
    const certain = bus !== undefined && bus !== "00";
    for (const seen of sighting(index, bus && `${domain}:${bus}:${unit}`, description))
      yield { ...seen, listing, certain };
  }
}

function* sighting(offset: number, slot: string | undefined, description: string): Generator<Sighting> {
  const name = withoutVendor(description);
  const revision = /\(rev ([0-9a-f]{2})\)/.exec(description)?.[1];
  const lowered = description.toLowerCase();
  const pci =
    pciIdIn(lowered) ?? (namesAmd(description) ? pciIdIn(`${name.toLowerCase()} (rev ${revision})`) : undefined);
  if (!(pci ? pci.vendorId === amdVendorId : namesAmd(description)) || name.includes("(Secondary)")) return;
  yield { offset, listing: "lspci", name, pci, slot: slot && fullSlot(slot), certain: true };
}
