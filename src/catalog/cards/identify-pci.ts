import type { Catalog } from "../catalog.ts";
import type { DeclinedProfile } from "../declined-profile.ts";
import type { Chip } from "../gpu-profile.ts";
import { type Identity, type KnownCard, preferUsers } from "./known-card.ts";

export const amdVendorId = "1002";

/** In lower-case hex. */
export interface PciIdentity {
  vendorId: string;
  deviceId: string;
  revision?: string;
}

export function identifyPci({ vendorId, deviceId, revision }: PciIdentity, catalog: Catalog): Identity {
  const cards: KnownCard[] = [];
  for (const gpu of vendorId === amdVendorId ? catalog.gpus : []) {
    const chip = gpu.chips.find(({ pciIds }) => pciIds.includes(deviceId));
    if (chip) cards.push({ gpu, chip, product: boardOf(chip, `${deviceId}:${revision}`) ?? boardOf(chip, deviceId) });
  }
  if (cards.length > 0) return { cards: preferUsers(cards, catalog) };
  return { cards, declined: catalog.declined.find((entry) => entry.vendorId === vendorId && covers(entry, deviceId)) };
}

function boardOf({ boards }: Chip, id: string): string | undefined {
  return Object.keys(boards).find((product) => boards[product]?.includes(id));
}

function covers({ pciIds }: DeclinedProfile, deviceId: string): boolean {
  return pciIds?.some((range) => range.slice(0, 4) <= deviceId && deviceId <= range.slice(-4)) ?? true;
}

/** `0000:01:00.0` for that or for `01:00.0`; nothing for text that is no PCI slot. */
export function fullSlot(text: string): string | undefined {
  const [, domain = "0000", rest] = /^(?:([0-9a-f]{4,8}):)?([0-9a-f]{2}:[01][0-9a-f]\.[0-7])$/i.exec(text) ?? [];
  return rest && `${domain}:${rest}`.toLowerCase();
}

/** The slot that KFD and ROCm pack into one number, with the bus in its high byte. */
export function slotOfLocation(location: number, domain = 0): string {
  const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, "0");
  return `${hex(domain, 4)}:${hex((location >> 8) & 0xff, 2)}:${hex((location >> 3) & 0x1f, 2)}.${location & 7}`;
}
