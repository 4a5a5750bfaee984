import { amdVendorId, fullSlot, slotOfLocation } from "../../catalog/cards/identify-pci.ts";
import { type Device, readRuntimeListing } from "./runtime-listing.ts";
import { namesAmd, type Sighting } from "./sighting.ts";

// An APU's processor is "AMD Ryzen 5 5600G with Radeon Graphics", to ROCm and to PoCL.
const processor =
  /ryzen|athlon|epyc|processor|compute cores|\bapu\b|(?:with|w\/) radeon|eng sample|^(?:pthread|cpu|basic)\b/i;
// Mesa names an integrated GPU after that processor too, and adds its own details.
const mesaDetails = /\bDRM \d/;
const otherMaker = /llvmpipe|softpipe|(?:\b|_)cpu\b|intel|nvidia|geforce|\bNV[0-9a-f]{2,3}\b|\bmali|apple/i;
const target = /(?<![a-z])gfx[0-9a-f]{3,4}\b/;

/** The GPUs in the output of rocminfo, AMD's clinfo and the distributions' clinfo. */
export function* runtimeSightings(text: string): Generator<Sighting> {
  for (const device of readRuntimeListing(text).devices) {
    const { offset, listing, board, type, vendorId } = device;
    // hashcat adds the memory, or that it has skipped the device.
    const runtimeName = device.name?.replace(/, (?:\d+\/\d+ MB|skipped).*/, "") || target.exec(device.isa ?? "")?.[0];
    const deviceId = pciDeviceId(device);
    const hasTarget = target.test(runtimeName ?? "");
    if (!mayBeAmdGpu(device)) continue;
    // Any text may have a line such as "Name: Phoenix".
    if (!(hasTarget || board || type || deviceId || device.isNamedDevice)) continue;
    const name = board && !processor.test(board) && !/^(?:unknown|n\/a|\(n\/a\))/i.test(board) ? board : undefined;
    yield {
      offset,
      listing,
      name,
      runtimeName,
      pci: deviceId ? { vendorId: amdVendorId, deviceId } : undefined,
      slot: slotOf(device.topology || device.busInfo || ""),
      certain: hasTarget || namesAmd(name ?? runtimeName ?? "") || Boolean(vendorId && (name || runtimeName)),
    };
  }
}

/** False for a processor, a software renderer and another maker's card. */
export function mayBeAmdGpu({ type, vendor, vendorId, name = "", isa, board }: Device): boolean {
  if (vendorId && !/^(?:0x)?1002h?$/.test(vendorId)) return false;
  if (type && !type.includes("GPU")) return false;
  if (target.test(name || (isa ?? "")) || name.includes("(radeonsi")) return true;
  if (otherMaker.test(name)) return false;
  return Boolean(type) || mesaDetails.test(name) || !(vendor === "CPU" || processor.test(name || board || ""));
}

export function pciDeviceId({ deviceId = "" }: Device): string | undefined {
  return /0x([0-9a-f]{4})\b/i.exec(deviceId)?.[1]?.toLowerCase();
}

function slotOf(location: string): string | undefined {
  if (/^[1-9]\d{0,5}$/.test(location)) return slotOfLocation(Number(location));
  // Both clinfos have printed buses from 0x80 on as negative numbers.
  const [, bus, unit, func] = /B#(-?\d{1,3}), D#(\d{1,2}), F#(\d)/.exec(location) ?? [];
  if (bus) return slotOfLocation(((Number(bus) & 0xff) << 8) | (Number(unit) << 3) | Number(func));
  const slot = fullSlot(location.replace(/^PCI-E, /, "").replace(/f{6}(?=[0-9a-f]{2}:)/, ""));
  return slot === "0000:00:00.0" ? undefined : slot;
}
