import { lstatSync } from "node:fs";
import { join } from "node:path";
import { leasedEntries, ownKeys } from "./entries.ts";
import { namesIn, unlessGone } from "./folder-contents.ts";
import type { Section } from "./store.ts";

export interface Entry {
  section: Section;
  key: string;
  path: string;
  made: Date;
  /** The size of each of its files, by inode: entries share them. */
  files: Map<string, number>;
  /** A running gpuenv holds it. */
  inUse: boolean;
}

export const nameOf = ({ section, key }: Pick<Entry, "section" | "key">): string => `${section}/${key}`;

/** It writes nothing, and the store need not exist. */
export function measureStore(root: string, sections: readonly Section[]): Entry[] {
  const leases = leasedEntries(root);
  return sections.flatMap((section) =>
    ownKeys(root, section).map((key) => {
      const path = join(root, section, key);
      const made = unlessGone(() => lstatSync(path).mtime, new Date());
      return { section, key, path, made, files: filesAt(path), inUse: leases.has(nameOf({ section, key })) };
    }),
  );
}

function filesAt(path: string, files = new Map<string, number>()): Map<string, number> {
  const stats = unlessGone(() => lstatSync(path, { bigint: true }), undefined);
  if (stats?.isDirectory()) for (const name of namesIn(path)) filesAt(join(path, name), files);
  else if (stats) files.set(`${stats.dev} ${stats.ino}`, Number(stats.size));
  return files;
}

/** Adds up entries, with each file counted once. */
export class Tally {
  private readonly seen = new Set<string>();
  bytes = 0;

  constructor(entries: Entry[] = []) {
    this.add(entries);
  }

  /** The bytes that they would add. */
  lacks(entries: Entry[]): number {
    const unseen = new Map(entries.flatMap(({ files }) => [...files].filter(([inode]) => !this.seen.has(inode))));
    return [...unseen.values()].reduce((sum, size) => sum + size, 0);
  }

  /** Gives the bytes that they have added. */
  add(entries: Entry[]): number {
    const added = this.lacks(entries);
    for (const { files } of entries) for (const inode of files.keys()) this.seen.add(inode);
    this.bytes += added;
    return added;
  }
}

/** Less than the store holds, and quick: small files are left out. */
export function roughSize(root: string): number {
  const paths = (["downloads", "indexes", "files", "layers"] as const).flatMap((section) =>
    ownKeys(root, section).map((key) => join(root, section, key)),
  );
  return paths.reduce((sum, path) => sum + unlessGone(() => lstatSync(path).size, 0), 0);
}
