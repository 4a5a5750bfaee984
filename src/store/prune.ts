import { closeSync, fstatSync, openSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { leasedEntries, ownKeys } from "./entries.ts";
import { type Entry, nameOf } from "./measure.ts";
import { removeTree } from "./remove-tree.ts";
import { pruneMarker, type Section, type Store } from "./store.ts";

/** Removes those of the entries that no running gpuenv holds, and gives them. */
export async function removeEntries<T extends Pick<Entry, "section" | "key">>(store: Store, doomed: T[]): Promise<T[]> {
  const trash = store.scratchFolder();
  const marker = join(store.root, pruneMarker);
  // Entries are only renamed here, since other processes wait meanwhile.
  const removed = await store.exclusively(marker, async () => {
    const descriptor = openSync(marker, "a");
    try {
      const leases = leasedEntries(store.root);
      const sections = [...new Set(doomed.map(({ section }) => section))];
      const present = new Set(sections.flatMap((name) => ownKeys(store.root, name).map((key) => `${name}/${key}`)));
      const free = doomed.filter((entry) => present.has(nameOf(entry)) && !leases.has(nameOf(entry)));
      for (const { section, key } of free) renameSync(join(store.root, section, key), join(trash, `${section}-${key}`));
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

/** Removes entries that this store has held, unless another gpuenv holds them too. */
export async function giveUp(store: Store, section: Section, keys: string[]): Promise<void> {
  store.release(section, keys);
  await removeEntries(
    store,
    keys.map((key) => ({ section, key })),
  );
}
