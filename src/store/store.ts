import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import { Failure, messageOf, systemCode } from "../base/errors.ts";
import { jsonOf } from "../base/json-of.ts";
import { exclusively } from "../base/mutex.ts";
import { Scope } from "../base/scope.ts";
import { removeTree } from "./remove-tree.ts";
import { createWorkspace, listWorkspaces } from "./workspaces.ts";

export const cacheSections = [
  "downloads",
  "indexes",
  "locks",
  "proofs",
  "layers",
  "files",
  "uses",
  "repeats",
  "steps",
  "roots",
  "pulls",
  "homes",
  "choices",
] as const;
/** These lie in the data folder, since nothing brings them back. The cache has `homes` from earlier releases. */
export const dataSections = ["homes", "notes"] as const;
export type Section = (typeof cacheSections | typeof dataSections)[number];

/** The folder of this format version. */
export function rootOf(home: string): string {
  return join(home, "v1");
}

export const leasesFile = "leases";
export const pruneMarker = "pruning";

interface Recipe {
  /** Writes the entry, a file or a folder, at a path that does not exist yet. */
  make(path: string): Promise<void>;
  /** An entry that is not whole is made again. */
  isWhole?(path: string): boolean | Promise<boolean>;
  onWait?(): void;
}

/**
 * gpuenv's cache, or its data. An entry appears whole or not at all, and `prune` spares it until the scope that asked
 * for it closes. Keys are SHA-256 sums, by which `prune` knows its own.
 */
export class Store {
  readonly root: string;
  private readonly workspace: string;
  readonly leased = new Set<string>();
  private scratchCount = 0;

  constructor(
    home: string,
    readonly scope: Scope = new Scope(),
    sections: readonly Section[] = cacheSections,
  ) {
    scope.signal.throwIfAborted();
    try {
      mkdirSync(rootOf(home), { recursive: true, mode: 0o700 });
      this.root = realpathSync(rootOf(home));
      for (const folder of [...sections, "work"]) mkdirSync(join(this.root, folder), { recursive: true });
      this.workspace = createWorkspace(join(this.root, "work"));
    } catch (cause) {
      throw new Failure("store-unwritable", `cannot write to the store ${home}: ${messageOf(cause)}`, {
        hint: "make that folder writable, free some space there, or set GPUENV_HOME to another folder",
        cause,
      });
    }
    for (const { folder, abandoned } of listWorkspaces(join(this.root, "work"))) if (abandoned) discard(folder);
    scope.defer(() => this.close());
  }

  /** A path that does not exist yet, on the store's file system. Whatever is put there goes when the store closes. */
  scratchPath(): string {
    return join(this.workspace, String(this.scratchCount++));
  }

  scratchFolder(): string {
    const folder = this.scratchPath();
    mkdirSync(folder);
    return folder;
  }

  /** Removes a scratch path in another process, since thousands of unlinks would hold a build up. */
  startRemoving(path: string): void {
    this.scope.track(once(spawn("rm", ["-rf", "--", path], { stdio: "ignore" }), "close"));
  }

  /** Runs `work` while nobody else does so under this name, in any process. The store stays open until it has ended. */
  exclusively<T>(name: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
    return this.scope.track(exclusively(name, work, { onWait, signal: this.scope.signal }));
  }

  /** Where an entry lies, if it exists. From now on `prune` leaves it alone. */
  async lease(section: Section, key: string): Promise<string> {
    await this.leaseAll([`${section}/${key}`]);
    return join(this.root, section, key);
  }

  /** The same for entries that are given as `section/key`. */
  async leaseAll(entries: string[]): Promise<void> {
    this.scope.signal.throwIfAborted();
    const added = entries.filter((entry) => !this.leased.has(entry));
    for (const entry of added) this.leased.add(entry);
    if (added.length > 0) appendFileSync(join(this.workspace, leasesFile), `${added.join("\n")}\n`);
    // A prune that began before the line above may not have seen them.
    const marker = join(this.root, pruneMarker);
    if (existsSync(marker)) await this.exclusively(marker, async () => {});
  }

  release(section: Section, keys: string[]): void {
    for (const key of keys) this.leased.delete(`${section}/${key}`);
    const draft = this.scratchPath();
    writeFileSync(draft, [...this.leased].map((entry) => `${entry}\n`).join(""));
    renameSync(draft, join(this.workspace, leasesFile));
  }

  /** The path of an entry. Where it is missing, one process makes it and the others wait. */
  async obtain(section: Section, key: string, { make, isWhole, onWait }: Recipe): Promise<string> {
    const path = await this.lease(section, key);
    const isThere = async (): Promise<boolean> => existsSync(path) && ((await isWhole?.(path)) ?? true);
    if (await isThere()) return path;
    const makeOnce = async (): Promise<void> => {
      if (await isThere()) return;
      if (existsSync(path)) renameSync(path, this.scratchPath());
      const draft = this.scratchPath();
      await make(draft);
      await this.put(section, key, draft);
    };
    await this.exclusively(path, makeOnce, onWait);
    return path;
  }

  /** Moves a finished file or folder from a scratch path into a section. */
  async put(section: Section, key: string, draft: string): Promise<string> {
    const path = await this.lease(section, key);
    try {
      renameSync(draft, path);
    } catch (error) {
      // A process in another network namespace, which our locks do not reach, made the same folder first.
      if (systemCode(error) !== "ENOTEMPTY") throw error;
    }
    return path;
  }

  /** A JSON entry. One that is damaged counts as missing. */
  async readRecord<T>(section: Section, key: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const path = await this.lease(section, key);
    return existsSync(path) ? schema.safeParse(jsonOf(readFileSync(path, "utf8"))).data : undefined;
  }

  async writeRecord(section: Section, key: string, record: unknown): Promise<void> {
    const draft = this.scratchPath();
    writeFileSync(draft, JSON.stringify(record));
    await this.put(section, key, draft);
  }

  async remove(section: Section, key: string): Promise<void> {
    removeTree(await this.lease(section, key));
  }

  close(): void {
    discard(this.workspace);
  }
}

function discard(workspace: string): void {
  try {
    removeTree(workspace);
  } catch {
    // A dying child still writes there, or it is another user's. A later process tries again.
  }
}
