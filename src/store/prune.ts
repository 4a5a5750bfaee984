import { closeSync, fstatSync, openSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { leasedEntries, ownKeys } from "./entries.ts";
import { bytesAt } from "./folder-contents.ts";
import { removeTree } from "./remove-tree.ts";
import { pruneMarker, type Section, type Store } from "./store.ts";

export interface Entry {
  section: Section;
  key: string;
  path: string;
  bytes: number;
  /** A running gpuenv holds it. */
  inUse: boolean;
}

/** It writes nothing, and the store need not exist. */
export function measureStore(root: string, sections: readonly Section[]): Entry[] {
  const leases = leasedEntries(root);
  return sections.flatMap((section) =>
    ownKeys(root, section).map((key) => {
      const path = join(root, section, key);
      return { section, key, path, bytes: bytesAt(path), inUse: leases.has(`${section}/${key}`) };
    }),
  );
}

/** Removes those of the entries that no running gpuenv holds, and gives them. */
export async function removeEntries(store: Store, doomed: Entry[]): Promise<Entry[]> {
  const trash = store.scratchFolder();
  const marker = join(store.root, pruneMarker);
  // Entries are only renamed here, since other processes wait meanwhile.
  const removed = await store.exclusively(marker, async () => {
    const descriptor = openSync(marker, "a");
    try {
      const leases = leasedEntries(store.root);
      const sections = [...new Set(doomed.map(({ section }) => section))];
      const present = new Set(sections.flatMap((name) => ownKeys(store.root, name).map((key) => `${name}/${key}`)));
      const free = doomed.filter(
        ({ section, key }) => present.has(`${section}/${key}`) && !leases.has(`${section}/${key}`),
      );
      for (const { section, key, path } of free) renameSync(path, join(trash, `${section}-${key}`));
      return free;
    } finally {
      // Ours is empty.
      if (fstatSync(descriptor).size === 0) rmSync(marker, { force: true });
      closeSync(descriptor);
    }
  });
  removeTree(trash);
  return removed;
}
