/** Each field's labels in rocminfo, AMD's clinfo, the distributions' clinfo, and its --raw form. */
const labels = {
  name: ["Name:", "Device Name", "CL_DEVICE_NAME"],
  board: ["Marketing Name:", "Board name:", "Device Board Name (AMD)", "CL_DEVICE_BOARD_NAME_AMD"],
  type: ["Device Type", "CL_DEVICE_TYPE"],
  vendor: ["Vendor Name:"],
  vendorId: ["Vendor ID:", "Device Vendor ID", "CL_DEVICE_VENDOR_ID"],
  deviceId: ["Chip ID:", "Device PCI-e ID (AMD)", "CL_DEVICE_PCIE_ID_AMD"],
  topology: ["BDFID:", "Device Topology (AMD)", "Device Topology:", "CL_DEVICE_TOPOLOGY_AMD"],
  busInfo: ["Device PCI bus info (KHR)", "CL_DEVICE_PCI_BUS_INFO_KHR"],
  images: ["Image support", "CL_DEVICE_IMAGE_SUPPORT"],
};
type Field = keyof typeof labels | "isa";

/** An OpenCL device or an HSA agent. An excerpt does not always tell which. */
export interface Device extends Partial<Record<Field, string>> {
  offset: number;
  /** The devices of one listing are different cards. */
  listing: string;
  /** Its name was labelled as a device's, which a bare "Name:" is not. */
  isNamedDevice: boolean;
  /** The line of each field, in the order printed. */
  lines: Partial<Record<Field, string>>;
}

export interface Platform {
  line: string;
  /** As with `clinfo -l`, the devices follow with no count. */
  isList: boolean;
  count?: { value: number; line: string };
  devices: Device[];
}

export interface RuntimeListing {
  platforms: Platform[];
  /** All devices and agents in the order printed, those with no platform above them too. */
  devices: Device[];
  /** How often clinfo's output starts. */
  clinfoRuns: number;
}

const fieldOfLabel = new Map(
  Object.entries(labels).flatMap(([field, all]) => all.map((label) => [label.toLowerCase(), field as Field] as const)),
);
const anyLabel = Object.values(labels).flat().join("|").replace(/[()]/g, "\\$&");
const labelled = String.raw`(${anyLabel}|Device #\d{1,3}:):?(?: (.{1,300})|$)`;
const fieldLine = new RegExp(`^${labelled}`, "i");
// Behind --raw's tag, a tree or a log's prefix, only the exact spelling tells a label from prose.
const prefixedFieldLine = new RegExp(String.raw`[ \]](?!Name:(?! gfx| amdgcn))${labelled}`);
// `clinfo --raw -l` prints only numbers and names.
const numberedPlatform = /^\d: (?:rusticl|Clover|AMD Accelerated|Portable Computing|NVIDIA CUDA|Intel\(R\) OpenCL)/;
const numberedDevice = /^(\d\.\d\d?:) (.{1,300})/;

const clinfoStart = /Number of platforms|#PLATFORMS|Platform #0/i;
const platformLine = /(?:Platform Name:?|CL_PLATFORM_NAME:?(?= \w)|(Platform #\d+(?::|(?= \[)))) ./i;
const countLine = /(?:Number of devices:?|#DEVICES) (\d+)/i;
const agentsStart = /^(?:HSA Agents|ROCk module|Agent 1$)/i;

/** Reads rocminfo, every form of clinfo, and hashcat's list, whole or in part, from the text that `cleanPaste` gives. */
export function readRuntimeListing(text: string): RuntimeListing {
  const found: RuntimeListing = { platforms: [], devices: [], clinfoRuns: 0 };
  let listing = "runtime";
  let platform: Platform | undefined;
  let device: Device | undefined;
  // clinfo ends by repeating platforms and devices in another order.
  let inTrailer = false;

  for (const { index: offset, 0: line } of text.matchAll(/.+/g)) {
    if (clinfoStart.test(line)) [found.clinfoRuns, inTrailer] = [found.clinfoRuns + 1, false];
    if (/NULL platform behavior/i.test(line)) [platform, inTrailer] = [undefined, true];
    const heading = platformLine.exec(line) ?? numberedPlatform.exec(line);
    const count = countLine.exec(line)?.[1];
    if (heading && !inTrailer) {
      platform = { line, isList: Boolean(heading[1]) || numberedPlatform.test(line), devices: [] };
      found.platforms.push(platform);
    }
    if (count && platform) platform.count ??= { value: Number(count), line };
    if (heading || count || agentsStart.test(line)) [listing, device] = [`runtime ${offset}`, undefined];
    if (/^Agent \d{1,3}$/i.test(line)) [platform, device] = [undefined, undefined];

    const read = heading ? undefined : readField(line, platform);
    if (!read) continue;
    const { field, value, isNamedDevice } = read;
    if (!device || isNamedDevice || startsAnother(device, field, value)) {
      device = { offset, listing, isNamedDevice, lines: {} };
      found.devices.push(device);
      if (isNamedDevice || field === "images" || value.startsWith("CL_DEVICE_TYPE_")) platform?.devices.push(device);
    }
    device[field] ||= value;
    device.lines[field] ??= line;
  }
  return found;
}

function readField(line: string, platform?: Platform): { field: Field; value: string; isNamedDevice: boolean } | null {
  const numbered = platform && numberedPlatform.test(platform.line) ? numberedDevice.exec(line) : null;
  const [, label, value = ""] = numbered ?? fieldLine.exec(line) ?? prefixedFieldLine.exec(line) ?? [];
  if (!label) return null;
  const field = value.startsWith("amdgcn-") ? "isa" : (fieldOfLabel.get(label.toLowerCase()) ?? "name");
  return { field, value, isNamedDevice: field === "name" && !/^name:/i.test(label) };
}

/** Whole listings have headings. In an excerpt, such as grep's, a device ends where a field comes again. */
function startsAnother(device: Device, field: Field, value: string): boolean {
  // An agent may have two instruction sets.
  if (field === "isa") return device.isa !== undefined && !device.name && !value.includes("generic");
  // rocminfo prints the name before these, and AMD's clinfo after its own, which are spelled differently.
  const followsAgent = field === "name" && (device.deviceId !== undefined || /^[CG]PU$/.test(device.type ?? ""));
  return followsAgent || device[field] !== undefined;
}
