import { identifyName } from "../../src/catalog/cards/identify-name.ts";
import { amdVendorId, identifyPci } from "../../src/catalog/cards/identify-pci.ts";
import type { Identity } from "../../src/catalog/cards/known-card.ts";
import type { Catalog } from "../../src/catalog/catalog.ts";
import type { TableRow } from "./tables.ts";

export interface Gap extends TableRow {
  /** `id`: no profile has the ID. `conflict`: the name leads to another profile. `name`: it leads to none. */
  kind: "id" | "conflict" | "name";
  detail: string;
}

export function gapsIn(rows: TableRow[], catalog: Catalog): Gap[] {
  const gaps = rows.flatMap((row) => gapOf(row, catalog) ?? []);
  return [...new Map(gaps.map((gap) => [`${gap.deviceId} ${gap.name}`, gap])).values()];
}

function gapOf(row: TableRow, catalog: Catalog): Gap | undefined {
  const byId = identifyPci({ vendorId: amdVendorId, deviceId: row.deviceId }, catalog);
  const byName = identifyName(row.name, catalog);
  const [owner] = profilesOf(byId);
  const named = profilesOf(byName);
  if (!owner) return { ...row, kind: "id", detail: named.length > 0 ? `its name suggests ${named.join(" or ")}` : "" };
  const sharesId = byName.cards.some(({ chip }) => chip?.sharedPciIds.includes(row.deviceId));
  if (named.includes(owner) || sharesId || (byId.declined && byName.cards.length === 0)) return undefined;
  if (named.length === 0) return { ...row, kind: "name", detail: `the ID is in ${owner}` };
  return { ...row, kind: "conflict", detail: `the ID is in ${owner}, the name in ${named.join(" and ")}` };
}

function profilesOf({ cards, declined }: Identity): string[] {
  return declined ? [declined.name] : [...new Set(cards.map(({ gpu }) => gpu.gfx))];
}
