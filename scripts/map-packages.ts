import { readFileSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { type MappedFile, type PackageMaps, packageMapsPath } from "../src/build/package-maps.ts";
import { maySurvivePruning } from "../src/build/prune-rules.ts";
import type { Catalog } from "../src/catalog/catalog.ts";
import { builtInIngredients, shippedLock } from "../src/lock/shipped-locks.ts";
import { tarBlock } from "../src/oci/tar-header.ts";
import { layerRecipes } from "../src/plan/recipe.ts";
import type { DebianClient } from "../src/sources/debian/debian-client.ts";
import { groupOf } from "../src/sources/debian/debian-source.ts";

/** Less than an xz block's worth saves nothing. */
const leastSkipped = 20e6;

/** The large files of a package whose data is xz, through the host's dpkg-deb and tar. */
export async function largeFilesOf(deb: string): Promise<MappedFile[]> {
  const { stdout } = await execa("dpkg-deb", ["--fsys-tarfile", deb], { buffer: false }).pipe("tar", ["-tvR"], {
    env: { LC_ALL: "C" },
  });
  // A longer name lies in an entry of its own.
  const lines = stdout.matchAll(/^block (\d+): -\S+ \S+ +(\d+) \S+ \S+ \.\/([\w./+-]{1,97})$/gm);
  const files = [...lines].map(([, block, size, path = ""]) => ({
    offset: Number(block) * tarBlock,
    size: Number(size),
    path,
  }));
  return files.filter(({ size }) => size >= 1 << 20);
}

/** Writes the maps of the stacks' packages of which much is pruned. */
export async function mapPackages(catalog: Catalog, debian: DebianClient): Promise<void> {
  const bySha256: PackageMaps["bySha256"] = {};
  for (const ingredients of builtInIngredients(catalog).filter(({ addOns }) => addOns.length === 0)) {
    const lock = await shippedLock(ingredients);
    const recipe = layerRecipes(ingredients).find(({ name }) => name === "stack");
    if (!lock || !recipe) continue;
    const isKept = maySurvivePruning({
      ...recipe,
      prune: [...recipe.prune, ...recipe.trim.flatMap(({ files }) => files)],
    });
    for (const item of groupOf(lock, "stack").filter(({ size }) => size > 6e6 && size < 100e6)) {
      const deb = await debian.download(item, { label: item.name, date: lock.date });
      const files = bySha256[item.sha256] ?? (await largeFilesOf(deb));
      const skipped = files.reduce((sum, { path, size }) => sum + (isKept(path) ? 0 : size), 0);
      const isXz = readFileSync(deb).subarray(-4).includes("YZ");
      if (skipped >= leastSkipped && isXz) bySha256[item.sha256] = files;
    }
  }
  const text = JSON.stringify({ version: 1, bySha256 }, null, 2);
  writeFileSync(packageMapsPath, `${text.replace(/\{[^{}]*\}/g, (file) => file.replace(/\n\s*/g, " "))}\n`);
}
