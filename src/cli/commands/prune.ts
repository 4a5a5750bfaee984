import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { formatBytes } from "../../base/wording.ts";
import { pruneStore, type ShelfUsage } from "../../store/prune.ts";
import { type Shelf, shelves } from "../../store/store.ts";
import type { Outcome } from "../command.ts";
import { table } from "../layout.ts";

const ownFlags = z.object({ dryRun: z.boolean().default(false), all: z.boolean().default(false) });

const contents: Record<Shelf, string> = {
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
const irreplaceable: Shelf[] = ["homes", "locks", "choices"];

export const examples = ["gpuenv prune --dry-run", "gpuenv prune", "gpuenv prune --all"];

export function declare(command: Command): void {
  command
    .option("--dry-run", "only show what the store holds")
    .option("--all", "also remove home folders, resolved versions and remembered stacks");
}

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const { dryRun, all } = ownFlags.parse(flags);
  const doomed = shelves.filter((shelf) => all || !irreplaceable.includes(shelf));
  const usage = await pruneStore(context.store(), dryRun ? [] : doomed);
  const total = (items: ShelfUsage[], key: "bytes" | "freedBytes"): number =>
    items.reduce((sum, item) => sum + item[key], 0);

  const fate = ({ shelf, inUse }: ShelfUsage): string => {
    if (!doomed.includes(shelf)) return "kept (--all removes)";
    return inUse > 0 ? `${inUse} in use` : "";
  };
  const rows = usage
    .filter(({ entries }) => entries > 0)
    .map((item) => [item.shelf, formatBytes(item.bytes), contents[item.shelf], fate(item)]);
  const [bytes, freedBytes] = [total(usage, "bytes"), total(usage, "freedBytes")];
  const freeable = total(
    usage.filter(({ shelf }) => doomed.includes(shelf)),
    "bytes",
  );
  const result = dryRun ? `prune would free up to ${formatBytes(freeable)}` : `freed ${formatBytes(freedBytes)}`;
  const { storeFolder } = context.settings;
  return {
    text: [`${storeFolder}: ${formatBytes(bytes)}`, table(rows, "  "), result].filter(Boolean).join("\n"),
    json: { store: storeFolder, bytes, freedBytes, shelves: usage },
  };
}
