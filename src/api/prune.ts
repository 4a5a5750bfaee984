import { existsSync, realpathSync } from "node:fs";
import { earlierHomeKey } from "../store/entries.ts";
import { filesOfHome, readHomeRecord } from "../store/homes.ts";
import { type Entry, measureStore, removeEntries } from "../store/prune.ts";
import { cacheSections, dataSections, rootOf, type Section, Store } from "../store/store.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { PruneResult } from "./results.ts";

const contents: Record<(typeof cacheSections)[number], string> = {
  downloads: "Debian packages and sources",
  indexes: "Debian's indexes",
  layers: "image layers and compiled drivers",
  files: "large files that layers share",
  uses: "when each environment was used, and by which project",
  steps: "which inputs gave which layer",
  roots: "unpacked images",
  pulls: "which images were pulled",
  locks: "versions resolved on this machine",
  proofs: "which projects' locks were shown to be Debian's",
  choices: "stacks that passed on this host's cards, and the mirror",
  homes: "the home folders of your projects, and your own",
};

// No download or build brings these back as they were.
const irreplaceable: Section[] = ["homes", "locks", "proofs", "choices"];

export async function prune(context: Context, { dryRun, all }: Options<"prune">): Promise<PruneResult> {
  const { storeFolder, dataFolder } = context.settings;
  const isKept = (section: Section): boolean => !all && irreplaceable.includes(section);
  const realRoot = (folder: string): string | undefined =>
    existsSync(rootOf(folder)) ? realpathSync(rootOf(folder)) : undefined;
  const [cacheRoot, dataRoot] = [realRoot(storeFolder), realRoot(dataFolder)];
  const inCache = cacheRoot ? measureStore(cacheRoot, cacheSections) : [];
  const inData = dataRoot && dataRoot !== cacheRoot ? measureStore(dataRoot, ["homes"]) : [];
  const entries = [...inCache, ...inData];
  const homes = entries.filter(({ section }) => section === "homes").map(describeHome);

  const removed: Entry[] = [];
  const doomed = (some: Entry[]): Entry[] => some.filter(({ section }) => !isKept(section));
  if (!dryRun && cacheRoot) removed.push(...(await removeEntries(context.store(), doomed(inCache))));
  if (!dryRun && doomed(inData).length > 0)
    removed.push(...(await removeEntries(new Store(dataFolder, context.scope, dataSections), doomed(inData))));

  const bytesOf = (some: Entry[]): number => some.reduce((sum, { bytes }) => sum + bytes, 0);
  return {
    store: storeFolder,
    bytes: bytesOf(entries),
    freedBytes: bytesOf(removed),
    shelves: cacheSections.map((shelf) => {
      const [own = [], freed = []] = [entries, removed].map((some) => some.filter(({ section }) => section === shelf));
      const inUse = own.filter((entry) => entry.inUse).length;
      const usage = { entries: own.length, bytes: bytesOf(own), freedBytes: bytesOf(freed), inUse };
      return { shelf, ...usage, holds: contents[shelf], kept: isKept(shelf) };
    }),
    homes,
  };
}

function describeHome({ key, path, bytes, inUse }: Entry): PruneResult["homes"][number] {
  if (earlierHomeKey.test(key)) return { kind: "earlier", path, bytes, inUse };
  const project = readHomeRecord(path)?.project;
  return { kind: project ? "project" : "user", project, path: filesOfHome(path), bytes, inUse };
}
