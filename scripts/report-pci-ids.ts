// Reports the AMD GPUs that other projects' tables list and profiles/ lacks. See docs/cards.md.
import { readFileSync } from "node:fs";
import { messageOf } from "../src/base/errors.ts";
import { loadCatalog } from "../src/catalog/load-catalog.ts";
import { table } from "../src/cli/layout.ts";
import { type Gap, gapsIn } from "./pci-ids/gaps.ts";
import { rowsOf, type TableRow } from "./pci-ids/tables.ts";

const tables = "amdgpu_drv.c, drm_pciids.h, amdgpu.ids or pci.ids";
const headings: Record<Gap["kind"], string> = {
  id: "IDs that no profile has",
  conflict: "Names that lead to another profile than their ID does",
  name: "Names that --gpu does not know",
};

function refuse(message: string): never {
  console.error(`error: ${message}\nusage: npx tsx scripts/report-pci-ids.ts FILE...  (each ${tables})`);
  process.exit(2);
}

function readTable(file: string): TableRow[] {
  try {
    const rows = rowsOf(readFileSync(file, "utf8"));
    return rows.length > 0 ? rows : refuse(`${file} lists no AMD GPU`);
  } catch (error) {
    return refuse(`cannot read ${file}: ${messageOf(error)}`);
  }
}

const rows = process.argv.slice(2).flatMap(readTable);
if (rows.length === 0) refuse("no table given");
const gaps = gapsIn(rows, await loadCatalog());
for (const [kind, heading] of Object.entries(headings)) {
  const lines = gaps.filter((gap) => gap.kind === kind).map(({ deviceId, name, detail }) => [deviceId, name, detail]);
  if (lines.length > 0) console.log(`${heading}:\n${table(lines, "  ")}\n`);
}
const countIds = (among: TableRow[]): number => new Set(among.map(({ deviceId }) => deviceId)).size;
const missing = countIds(gaps.filter(({ kind }) => kind === "id"));
console.log(`${countIds(rows)} IDs read, ${missing} missing.`);
process.exitCode = missing > 0 ? 1 : 0;
