import { existsSync, realpathSync } from "node:fs";
import { imageName } from "../oci/image.ts";
import { chooseKept } from "../store/choose-kept.ts";
import { earlierHomeKey } from "../store/entries.ts";
import { filesOfHome, readHomeRecord } from "../store/homes.ts";
import { type Entry, measureStore, nameOf, Tally } from "../store/measure.ts";
import { removeEntries } from "../store/prune.ts";
import { cacheSections, rootOf, type Section, type Store } from "../store/store.ts";
import { type UsedEnvironment, usedEnvironments } from "../store/uses.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import { limitsOf } from "./prune-limits.ts";
import type { PruneResult } from "./results.ts";

const contents: Record<(typeof cacheSections)[number], string> = {
  downloads: "packages and sources",
  indexes: "Debian's indexes",
  layers: "image layers and compiled drivers",
  files: "names by which layers find the files that they can share",
  uses: "when each environment was used, and by which project",
  repeats: "what lets a run start quickly the next time",
  steps: "which inputs gave which layer",
  roots: "images as folders, and gpuenv's own tools",
  pulls: "which images were pulled",
  locks: "versions resolved on this machine",
  proofs: "which projects' locks were shown to be Debian's",
  choices: "stacks that passed on this host's cards, and the mirror",
  homes: "the home folders of your projects, and your own",
};

// No download or build brings these back as they were.
const irreplaceable: Section[] = ["homes", "locks", "proofs", "choices"];

export async function prune(context: Context, options: Options<"prune">): Promise<PruneResult> {
  const { dryRun = false, all } = options;
  const limits = limitsOf(options);
  const { storeFolder, dataFolder } = context.settings;
  const isKept = (section: Section): boolean => !all && irreplaceable.includes(section);
  const realRoot = (folder: string): string | undefined =>
    existsSync(rootOf(folder)) ? realpathSync(rootOf(folder)) : undefined;
  const [cacheRoot, dataRoot] = [realRoot(storeFolder), realRoot(dataFolder)];
  const inCache = cacheRoot ? measureStore(cacheRoot, cacheSections) : [];
  const inData = dataRoot && dataRoot !== cacheRoot ? measureStore(dataRoot, ["homes"]) : [];
  const entries = [...inCache, ...inData];
  const homes = entries.filter(({ section }) => section === "homes").map(describeHome);
  const used = cacheRoot ? usedEnvironments(cacheRoot) : [];

  const cache = entries.filter(({ section }) => !isKept(section));
  const kept = chooseKept(
    cache,
    cache.filter(({ inUse }) => inUse),
    used,
    limits,
  );
  const environments = describeEnvironments(used, cache, kept);
  // An engine that does not answer stops this before anything is lost.
  const engine = options.engine ? await pruneEngine(context, options, environments) : undefined;

  const doomed = new Set(cache.filter((entry) => !kept.has(entry)));
  const removeFrom = (open: () => Store, some: Entry[]): Promise<Entry[]> | Entry[] => {
    const own = some.filter((entry) => doomed.has(entry));
    return dryRun || own.length === 0 ? [] : removeEntries(open(), own);
  };
  // Opening the store also clears what killed processes have left.
  if (!dryRun && cacheRoot) context.store();
  const removed = new Set([
    ...(await removeFrom(() => context.store(), inCache)),
    ...(await removeFrom(() => context.dataStore(), inData)),
  ]);

  const allBut = (gone: Set<Entry>): Tally => new Tally(entries.filter((entry) => !gone.has(entry)));
  // A file that several shelves share counts on the first.
  const [held, freed] = [new Tally(), allBut(removed)];
  const shelves = cacheSections.map((shelf) => {
    const own = entries.filter(({ section }) => section === shelf);
    const inUse = own.filter((entry) => entry.inUse).length;
    const usage = { entries: own.length, bytes: held.add(own), freedBytes: freed.add(own), inUse };
    return { shelf, ...usage, holds: contents[shelf], kept: isKept(shelf) };
  });
  return {
    store: storeFolder,
    bytes: held.bytes,
    freedBytes: shelves.reduce((sum, { freedBytes }) => sum + freedBytes, 0),
    freeableBytes: held.bytes - allBut(doomed).bytes,
    shelves,
    environments,
    homes,
    engine,
  };
}

function describeEnvironments(used: UsedEnvironment[], cache: Entry[], kept: Set<Entry>): PruneResult["environments"] {
  const byName = new Map(cache.map((entry) => [nameOf(entry), entry]));
  return used.map(({ id, name, size, lastUsed, projects, entries }) => ({
    id,
    name,
    size,
    lastUsed: lastUsed.toISOString(),
    projects: projects.filter((folder) => existsSync(folder)),
    kept: entries
      .flatMap((entry) => byName.get(entry) ?? [])
      .some((entry) => entry.section === "uses" && kept.has(entry)),
  }));
}

async function pruneEngine(
  context: Context,
  options: Options<"prune">,
  environments: PruneResult["environments"],
): Promise<PruneResult["engine"]> {
  const { findEngine } = await import("../runtime/engine/find-engine.ts");
  const { pruneImages } = await import("../runtime/engine/prune-images.ts");
  const choice = options.runtime ?? (await context.userConfig()).runtime;
  const services = { env: context.settings.env, store: context.store() };
  const engine = await findEngine(choice === "docker" || choice === "podman" ? choice : "auto", services);
  // Docker's containerd store has other IDs for the images.
  const isKept = (id: string, names: string[]): boolean =>
    environments.some((one) => one.kept && (one.id === id || names.includes(imageName({ tag: one.name }))));
  return { name: engine.name, images: await pruneImages(engine, isKept, options.dryRun ?? false) };
}

function describeHome(entry: Entry): PruneResult["homes"][number] {
  const { key, path, inUse } = entry;
  const { bytes } = new Tally([entry]);
  if (earlierHomeKey.test(key)) return { kind: "earlier", path, bytes, inUse };
  const project = readHomeRecord(path)?.project;
  return { kind: project ? "project" : "user", project, path: filesOfHome(path), bytes, inUse };
}
