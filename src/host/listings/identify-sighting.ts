import { identifyName } from "../../catalog/cards/identify-name.ts";
import { amdVendorId, identifyPci } from "../../catalog/cards/identify-pci.ts";
import { type Identity, nameOfCard, soleCard } from "../../catalog/cards/known-card.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Sighting } from "./sighting.ts";

export interface Recognition extends Identity {
  name: string;
  /** The target that a runtime printed. */
  reportedTarget?: string;
  /** It rests on a runtime's name alone, which an override can change. */
  isHearsay: boolean;
}

const unknown: Identity = { cards: [] };

/** The PCI ID decides; without one the card's own name; and only then what a runtime calls it. */
export function identifySighting({ name, runtimeName, pci }: Sighting, catalog: Catalog): Recognition {
  const byId = pci ? identifyPci(pci, catalog) : unknown;
  // The bracket marks the name as a program's, in which "Vega 10" is the chip.
  const byName = name && !isKnown(byId) ? identifyName(`${name} []`, catalog) : unknown;
  const own = isKnown(byId) ? byId : byName;
  const byRuntime = runtimeName && !soleCard(own) ? identifyName(runtimeName, catalog) : unknown;
  const isHearsay = !own.declined && !soleCard(own) && isKnown(byRuntime);
  const identity = isHearsay ? byRuntime : own;
  const reportedTarget = /gfx[0-9a-f]{3,4}\b/.exec(runtimeName ?? "")?.[0];

  const card = soleCard(identity);
  const product = identity === byId && pci?.revision ? card?.product : undefined;
  const printed = [name, runtimeName?.replace(/ \(.*(?:DRM|LLVM|ACO).*/, "")].find(isInformative);
  const id = pci ? ` [${amdVendorId}:${pci.deviceId}]` : "";
  const made = card?.chip
    ? nameOfCard(card)
    : `${card ? `Radeon ${card.gpu.title}` : (own.declined?.title ?? "AMD GPU")}${id}`;
  return { ...identity, name: product ?? printed ?? made, reportedTarget, isHearsay };
}

export function isKnown({ cards, declined }: Identity): boolean {
  return cards.length > 0 || declined !== undefined;
}

function isInformative(name: string | undefined): boolean {
  return Boolean(name) && !/^(?:AMD ?)?(?:Device(?: [0-9a-f]{4})?)?$|^gfx|^[0-9a-f]{4}:[0-9a-f]{4}$/i.test(name ?? "");
}
