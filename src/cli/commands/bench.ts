import type { BenchResult } from "../../api/index.ts";
import { listOf } from "../../base/wording.ts";
import type { Command } from "../command.ts";
import { paragraphs, table } from "../layout.ts";

const titles = { opencl: "OpenCL", vulkan: "Vulkan", hip: "HIP" };

export const command: Command<"bench"> = {
  examples: ["gpuenv bench", "gpuenv bench --model model.gguf", "gpuenv bench --with darktable --json"],
  async execute(gpuenv, flags) {
    const json = await gpuenv.bench(flags);
    const { card, profile, slot, stacks, best } = json;
    const tokens = (...cells: string[]): string[] => (flags.model === undefined ? [] : cells);
    const rows = stacks.map((row) => [
      row.stack,
      row.ok ? titles[row.api] : "FAILED",
      ...[row.gflops, row.bandwidthGBs, row.matrixGflops].map(figure),
      ...tokens(figure(row.promptTokensPerSecond), figure(row.tokensPerSecond)),
    ]);
    const text = paragraphs(
      `${card} (${profile}) at ${slot}`,
      table([["stack", "API", "GFLOPS", "GB/s", "matrix GFLOPS", ...tokens("prompt tokens/s", "tokens/s")], ...rows]),
      stacks.flatMap(({ stack, problem }) => (problem ? [`${stack}: ${problem}`] : [])).join("\n"),
      best.map(bestLine).join("\n"),
      !json.ok &&
        `No stack gave right results${flags.model === undefined ? "" : " with this model"}; gpuenv verify --stack NAME shows a stack's checks.`,
    );
    return { json, text };
  },
};

function figure(value: number | null): string {
  return value?.toFixed(value < 100 ? 1 : 0) ?? "-";
}

function bestLine({ job, stack, tied }: BenchResult["best"][number]): string {
  const ties = tied.length > 0 ? ` (${listOf(tied, "and")} ${tied.length > 1 ? "are" : "is"} as fast)` : "";
  return `Best for ${job === "model" ? "this model" : `${titles[job]} programs`}: --stack ${stack}${ties}`;
}
