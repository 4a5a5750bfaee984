import type { PciIdentity } from "../../catalog/cards/identify-pci.ts";

/** What one program said of one display device. */
export interface Sighting {
  /** Where in the text. */
  offset: number;
  /** Sightings of one listing, such as one OpenCL platform's, are different cards. */
  listing: string;
  /** The name of the card itself, as the PCI database or libdrm has it. */
  name?: string;
  /** What a compute runtime calls it. HSA_OVERRIDE_GFX_VERSION can make that another card's target. */
  runtimeName?: string;
  pci?: PciIdentity;
  slot?: string;
  /** The listing shows it to be a GPU of AMD's. Otherwise it counts only if the profiles know it. */
  certain: boolean;
}

export const slotPattern = String.raw`(?:[0-9a-f]{4,8}:)?[0-9a-f]{2}:[01][0-9a-f]\.[0-7]`;

/** The other functions of a graphics card carry its name too. */
export const otherFunction = /audio|hdmi|bridge|\bport\b|switch|\busb|coprocessor|dummy|\(secondary\)/i;

export function namesAmd(vendorOrName: string): boolean {
  return /^(?:advanced micro|amd\b|ati\b|\[amd|radeon)/i.test(vendorOrName);
}

/** "Ellesmere [Radeon RX 470/480]" out of lspci's whole description. */
export function withoutVendor(description: string): string {
  return description
    .replace(/^(?:Advanced Micro Devices(?:,? Inc\.?)?|ATI Technologies Inc\.?) ?/i, "")
    .replace(/^\[AMD(?:\/ATI)?\] ?(?:nee ATI )?/i, "")
    .replace(/ ?(?:\[[0-9a-f]{4}:[0-9a-f]{4}\]|\((?:rev|prog-if) ).*/i, "");
}
