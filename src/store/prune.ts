import { lstatSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../base/errors.ts";
import { removeTree } from "./remove-tree.ts";
import { leasesFile, pruneMarker, type Section, type Store, sections } from "./store.ts";
import { listWorkspaces } from "./workspaces.ts";

export interface SectionUsage {
  section: Section;
  entries: number;
  bytes: number;
  freedBytes: number;
  /** Entries that a running gpuenv holds. */
  inUse: number;
}

/** Measures every section, and empties the `doomed` ones of all that no running gpuenv holds. */
export async function pruneStore(store: Store, doomed: readonly Section[]): Promise<SectionUsage[]> {
  const trash = store.scratchFolder();
  const marker = join(store.root, pruneMarker);
  // Entries are only renamed here, since other processes wait meanwhile.
  const held = await store.exclusively(marker, async () => {
    writeFileSync(marker, "");
    try {
      const leases = leasedEntries(store);
      for (const section of doomed) {
        const free = readdirSync(join(store.root, section)).filter((key) => !leases.has(`${section}/${key}`));
        for (const key of free) renameSync(join(store.root, section, key), join(trash, `${section}-${key}`));
      }
      return leases;
    } finally {
      rmSync(marker, { force: true });
    }
  });

  const usage = sections.map((section) => {
    const kept = readdirSync(join(store.root, section));
    const freed = readdirSync(trash).filter((name) => name.startsWith(`${section}-`));
    const freedBytes = sum(freed.map((name) => bytesAt(join(trash, name))));
    const inUse = kept.filter((key) => held.has(`${section}/${key}`)).length;
    return {
      section,
      entries: kept.length + freed.length,
      bytes: bytesAt(join(store.root, section)) + freedBytes,
      freedBytes,
      inUse,
    };
  });
  removeTree(trash);
  return usage;
}

function leasedEntries(store: Store): Set<string> {
  const living = listWorkspaces(join(store.root, "work")).filter(({ abandoned }) => !abandoned);
  return new Set(
    living.flatMap(({ folder }) => unlessGone(() => readFileSync(join(folder, leasesFile), "utf8").split("\n"), [])),
  );
}

function bytesAt(path: string): number {
  return unlessGone(() => {
    const stats = lstatSync(path);
    return stats.isDirectory() ? sum(readdirSync(path).map((name) => bytesAt(join(path, name)))) : stats.size;
  }, 0);
}

/** Other processes come and go, and a program may have left a folder in its home that we cannot read. */
function unlessGone<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "EACCES") return otherwise;
    throw error;
  }
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
