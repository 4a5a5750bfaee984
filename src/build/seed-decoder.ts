import { join } from "node:path";
import { findNamed } from "../base/known-name.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { TreeWriter } from "../oci/tree-writer.ts";
import type { LockedPackage } from "../sources/debian/locked-packages.ts";
import type { Store } from "../store/store.ts";
import type { Decoder } from "./plain-packages.ts";
import { unpackHere } from "./unpack-here.ts";

/** The first `dpkg-deb`. Only the packages that it needs go through the slower WebAssembly decoder. */
export async function seedDecoder(
  { store, catalog }: { store: Store; catalog: Catalog },
  { suite, packages }: { suite: string; packages: LockedPackage[] },
  download: (item: LockedPackage) => Promise<string>,
): Promise<Decoder> {
  const { decompressor } = findNamed("suite", suite, catalog.suites);
  const seeds = packages.filter(({ name }) => name === "dash" || decompressor.includes(name));
  const folder = store.scratchFolder();
  const tree = new TreeWriter(join(folder, "decompressor"));
  const decoded = new Map<string, string>();
  const isNeeded = (path: string): boolean => /^usr\/(bin\/(dpkg-deb|dash)$|lib\/x86_64-linux-gnu\/l.*\.so)/.test(path);
  for (const item of seeds) {
    const [deb, plain] = [await download(item), join(folder, item.sha256)];
    await unpackHere({ deb, plain }, tree, isNeeded, store.scope.signal);
    decoded.set(item.sha256, plain);
  }
  return { root: tree.root, decoded };
}
