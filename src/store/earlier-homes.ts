import { existsSync, lstatSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { keyOf } from "../base/digest.ts";
import { systemCode } from "../base/errors.ts";
import type { Reporter } from "../base/reporter.ts";
import { countOf } from "../base/wording.ts";
import { earlierHomeKey, leasedEntries } from "./entries.ts";
import { namesIn } from "./folder-contents.ts";
import { filesOfHome, readHomeRecord, writeHomeRecord } from "./homes.ts";
import { removeTree } from "./remove-tree.ts";
import type { Store } from "./store.ts";

// gpuenv 0.1.0 kept its homes in the cache, and did not note which projects used which. So each is kept whole among
// today's homes, and every home that may have been it gets its files.

/** Who asks for a home, and for which environment. */
export interface Heir {
  /** Missing outside projects. */
  project?: string;
  gfx: string;
  stack: string;
  apps: string[];
  packages: string[];
}

// Loaded late, since every run looks for earlier homes and few find any.
const mergeTree: typeof import("./merge-tree.ts").mergeTree = async (...args) =>
  (await import("./merge-tree.ts")).mergeTree(...args);

function earlierHomesIn(store: Store): string[] {
  return namesIn(join(store.root, "homes")).filter((name) => earlierHomeKey.test(name));
}

/** Takes the earlier homes out of the cache, but for any that an earlier gpuenv is running in. */
export async function rescueEarlierHomes(cache: Store, data: Store): Promise<void> {
  if (cache.root === data.root || earlierHomesIn(cache).length === 0) return;
  await data.exclusively(`${data.root} rescue`, async () => {
    const held = leasedEntries(cache.root);
    for (const key of earlierHomesIn(cache).filter((name) => !held.has(`homes/${name}`))) {
      const [from, to] = [join(cache.root, "homes", key), await data.lease("homes", key)];
      // After a return to the earlier release there are two, and both are kept.
      if (!existsSync(to)) await moveTree(data, from, to);
    }
  });
}

async function moveTree(data: Store, from: string, to: string): Promise<void> {
  try {
    renameSync(from, to);
  } catch (error) {
    if (systemCode(error) !== "EXDEV") throw error;
    const draft = data.scratchPath();
    const left = await mergeTree(data, from, draft);
    if (existsSync(draft)) renameSync(draft, to);
    if (left.length === 0) removeTree(from);
  }
}

/** Gives a home the files of the earlier homes that are its due, once each. Nothing in it is replaced. */
export async function inherit(
  entry: string,
  heir: Heir,
  stores: [data: Store, ...others: Store[]],
  reporter: Reporter,
): Promise<void> {
  const [data] = stores;
  const folders = stores.flatMap((store) =>
    earlierHomesIn(store).map((key) => ({ key, path: join(store.root, "homes", key) })),
  );
  const notTaken = (homes: Earlier[]): Earlier[] => {
    const inherited = readHomeRecord(entry)?.inherited ?? [];
    return homes.filter(({ key }) => !inherited.includes(key));
  };
  if (folders.length === 0 || notTaken(folders).length === 0) return;
  const due = await dueTo(heir, folders, data);
  if (notTaken(due).length === 0) return;

  await data.exclusively(entry, async () => {
    const taken = notTaken(due);
    for (const { key, path } of taken) {
      await data.lease("homes", key);
      const [first, ...others] = await mergeTree(data, path, filesOfHome(entry));
      if (namesIn(path).length > 0) reporter.note(`this home now has the files of the earlier home ${path}`);
      if (!first) continue;
      const more = others.length > 0 ? ` and ${countOf(others.length, "other file")}` : "";
      reporter.warn(`not copied, since this home has another of that name or it cannot be read: ${first}${more}`);
    }
    const inherited = [...(readHomeRecord(entry)?.inherited ?? []), ...taken.map(({ key }) => key)];
    writeHomeRecord(data, entry, { version: 1, project: heir.project, inherited });
  });
}

interface Earlier {
  key: string;
  path: string;
}

/** The user's home is due all of them. A project's is due those with its apps and packages. The likeliest is first. */
async function dueTo({ project, gfx, stack, apps, packages }: Heir, all: Earlier[], data: Store): Promise<Earlier[]> {
  const upgraded = await timeOfUpgrade(data);
  // A project that was cloned since has never had one of them, and must not get another's files.
  if (project && statSync(project).birthtimeMs > upgraded) return [];

  const having = (some: string[]): Earlier[] => {
    const ending = keyOf([apps, some]).slice(0, 12);
    return all.filter(({ key }) => key.endsWith(ending));
  };
  // A package may have been added since the last run.
  const guesses = [packages, ...packages.map((added) => packages.filter((name) => name !== added)), []];
  const alike = guesses.map(having).find(({ length }) => length > 0) ?? [];
  const exact = alike.filter(
    ({ key }) => key.startsWith(`${gfx}-${stack}-`) && key.length === `${gfx}-${stack}-`.length + 12,
  );
  const changed = ({ path }: Earlier): number => lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const newestFirst = (homes: Earlier[]): Earlier[] => homes.toSorted((a, b) => changed(b) - changed(a));
  return [...new Set([...exact, ...newestFirst(alike), ...(project ? [] : newestFirst(all))])];
}

/** When this gpuenv first met an earlier home. */
async function timeOfUpgrade(data: Store): Promise<number> {
  const key = keyOf("upgrade");
  const known = await data.readRecord("notes", key, z.object({ time: z.number() }));
  const time = known?.time ?? Date.now();
  if (!known) await data.writeRecord("notes", key, { time });
  return time;
}
