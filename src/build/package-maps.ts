import { readFileSync } from "node:fs";
import * as z from "zod";
import { shippedPath } from "../base/installation.ts";
import { formatVersion } from "../catalog/fields.ts";

/** A large file of a package. `offset` is that of its header in the data's tar. */
const mappedFile = z.object({ offset: z.int(), size: z.int(), path: z.string() });
export type MappedFile = z.infer<typeof mappedFile>;

const packageMaps = z.object({ version: formatVersion, bySha256: z.record(z.string(), z.array(mappedFile)) });
export type PackageMaps = z.infer<typeof packageMaps>;

export const packageMapsPath: string = shippedPath("images/package-maps.json");

/** Known for the shipped locks' packages that are mostly pruned. A package with no map gives the same layer, later. */
export function shippedMapOf(sha256: string): MappedFile[] {
  return packageMaps.parse(JSON.parse(readFileSync(packageMapsPath, "utf8"))).bySha256[sha256] ?? [];
}
