import { readFileSync, writeFileSync } from "node:fs";
import { join, normalize } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { execa } from "execa";
import { digestOf } from "../src/base/digest.ts";
import { startDownloads } from "../src/build/downloads.ts";
import type { ToolServices } from "../src/build/host-tools/stored-tools.ts";
import { belongsTo, readToolsLock, resolveKit, setWithin, type ToolSet } from "../src/build/host-tools/tool-sets.ts";
import { toolsLockPath } from "../src/build/host-tools/tools-key.ts";
import { PlainPackages } from "../src/build/plain-packages.ts";
import { seedDecoder } from "../src/build/seed-decoder.ts";
import { builtInIngredients, shippedLock } from "../src/lock/shipped-locks.ts";
import { TreeWriter } from "../src/oci/tree-writer.ts";
import { type KitName, toolCommand, toolKits } from "../src/runtime/host-tools.ts";
import type { Resolution } from "../src/sources/debian/locked-packages.ts";

/** trixie's proot 5.1 lets statx through to the host's files. */
const prootSuite = "forky";

/** Puts the tools of each shipped lock's base system, and today's proot, at the top of images/host-tools.lock. */
export async function refreshHostTools(services: ToolServices): Promise<void> {
  const lock = readToolsLock();
  const add = async (kit: KitName, base: Resolution | undefined): Promise<void> => {
    const whole = base && setWithin(base, kit);
    const isKnown = ({ packages }: ToolSet): boolean =>
      packages.every((item) => whole?.packages.some((other) => isDeepStrictEqual(item, other)));
    if (whole && !lock[kit].some(isKnown)) lock[kit].unshift(await narrow(kit, whole, base, services));
  };
  const bases = await Promise.all(builtInIngredients(services.catalog).map(shippedLock));
  // The first set is the default, and trixie's files stay longest on the mirrors.
  for (const base of bases.sort((a, b) => Number(a?.suite === "trixie") - Number(b?.suite === "trixie"))) {
    await add("common", base);
  }
  await add("proot", await resolveKit("proot", prootSuite, services));
  const text = JSON.stringify(lock, null, 2).replace(/\{[^{}]*"sha256"[^{}]*\}/g, (file) =>
    file.replace(/\n\s*/g, " "),
  );
  writeFileSync(toolsLockPath, `${text}\n`);
}

/** Asks the loader which libraries the programs need. */
async function narrow(kit: KitName, whole: ToolSet, base: Resolution, services: ToolServices): Promise<ToolSet> {
  const { store } = services;
  const packages = base.groups.base ?? [];
  const { pathOf } = startDownloads(packages, whole.date, services);
  const plain = new PlainPackages(store, pathOf, seedDecoder(services, { ...whole, packages }, pathOf));
  const tree = new TreeWriter(store.scratchPath());
  const owners = new Map<string, string>();
  for (const item of whole.packages) {
    await plain.unpack([item], tree, belongsTo(kit));
    for (const path of tree.entries.keys()) owners.set(path, owners.get(path) ?? item.name);
  }
  plain.discard();

  const paths = new Set<string>();
  for (const name of toolKits[kit]) {
    const [loader, ...args] = toolCommand(name);
    const { stdout } = await execa(loader, ["--list", ...args], { cwd: tree.root });
    const libraries = [...stdout.matchAll(/=> (\S+)/g)].map(([, path = ""]) => path);
    for (const path of [loader, `usr/bin/${name}`, ...libraries]) paths.add(normalize(path));
  }
  const needed = [...paths].sort().map((path) => ({ path, owner: owners.get(path) }));
  const stray = needed.find(({ owner }) => !owner);
  if (stray) throw new Error(`the ${kit} tools need ${stray.path}, which none of their packages holds`);
  return {
    ...whole,
    packages: whole.packages.filter(({ name }) => needed.some(({ owner }) => owner === name)),
    files: Object.fromEntries(needed.map(({ path }) => [path, digestOf(readFileSync(join(tree.root, path)))])),
  };
}
