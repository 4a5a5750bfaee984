import { formatBytes } from "../../base/wording.ts";
import type { Command } from "../command.ts";
import { table } from "../layout.ts";

export const command: Command<"prune"> = {
  examples: ["gpuenv prune --dry-run", "gpuenv prune", "gpuenv prune --all"],
  async execute(gpuenv, flags) {
    const json = await gpuenv.prune(flags);
    const rows = json.shelves
      .filter(({ entries }) => entries > 0)
      .map(({ shelf, bytes, holds, kept, inUse }) => [
        shelf,
        formatBytes(bytes),
        holds,
        kept ? "kept (--all removes)" : inUse > 0 ? `${inUse} in use` : "",
      ]);
    const freeable = json.shelves.reduce((sum, { bytes, kept }) => sum + (kept ? 0 : bytes), 0);
    const result = flags.dryRun
      ? `prune would free up to ${formatBytes(freeable)}`
      : `freed ${formatBytes(json.freedBytes)}`;
    return {
      json,
      text: [`${json.store}: ${formatBytes(json.bytes)}`, table(rows, "  "), result].filter(Boolean).join("\n"),
    };
  },
};
