import { pruneStore } from "../store/prune.ts";
import { type Section, sections } from "../store/store.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { PruneResult } from "./results.ts";

const contents: Record<Section, string> = {
  downloads: "Debian packages and sources",
  indexes: "Debian's indexes",
  layers: "image layers and compiled drivers",
  steps: "which inputs gave which layer",
  roots: "unpacked images",
  pulls: "which images were pulled",
  locks: "versions resolved on this machine",
  choices: "stacks that passed on this host's cards",
  homes: "the environments' home folders",
};

// No download or build brings these back as they were.
const irreplaceable: Section[] = ["homes", "locks", "choices"];

export async function prune(context: Context, { dryRun, all }: Options<"prune">): Promise<PruneResult> {
  const doomed = sections.filter((section) => all || !irreplaceable.includes(section));
  const usage = await pruneStore(context.store(), dryRun ? [] : doomed);
  const total = (key: "bytes" | "freedBytes"): number => usage.reduce((sum, item) => sum + item[key], 0);
  return {
    store: context.settings.storeFolder,
    bytes: total("bytes"),
    freedBytes: total("freedBytes"),
    shelves: usage.map(({ section, ...rest }) => ({
      shelf: section,
      ...rest,
      holds: contents[section],
      kept: !doomed.includes(section),
    })),
  };
}
