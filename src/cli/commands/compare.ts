import { formatBytes } from "../../base/wording.ts";
import type { Command } from "../command.ts";
import { paragraphs, table } from "../layout.ts";

export const command: Command<"compare"> = {
  examples: ["gpuenv compare", "gpuenv compare --gpu rx580 --need images", "gpuenv compare --gpu vega56 --json"],
  async execute(gpuenv, flags) {
    const json = await gpuenv.compare(flags);
    const { card, profile, slot, stacks } = json;
    const speeds = (...cells: string[]): string[] => (slot ? cells : []);
    const rows = stacks.map(({ stack, ok, evidence, size, gflops, bandwidthGBs, features }) => [
      stack,
      ok ? evidence.join(", ") : "FAILED",
      size === null ? "-" : formatBytes(size),
      ...speeds(gflops?.toFixed(0) ?? "-", bandwidthGBs?.toFixed(0) ?? "-"),
      features.join(", "),
    ]);
    const text = paragraphs(
      `${card} (${profile})`,
      table([["stack", "passed", "image", ...speeds("GFLOPS", "GB/s"), "features"], ...rows]),
      stacks.flatMap(({ stack, problem }) => (problem ? [`${stack}: ${problem}`] : [])).join("\n"),
      !slot &&
        `No card was tested: this host has no ${card}, so nothing was verified on hardware and no speed was measured.`,
    );
    return { json, text };
  },
};
