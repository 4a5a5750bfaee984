import type { Command } from "../command.ts";
import { imageText } from "../report-text.ts";

export const command: Command<"build"> = {
  examples: ["gpuenv build --gpu rx580", "gpuenv build --gpu vega56 --output vega.tar && docker load --input vega.tar"],
  async execute(gpuenv, flags) {
    const json = await gpuenv.build(flags);
    const { output, sbom } = flags;
    const lines = [
      imageText(json),
      output && `wrote ${output}, which loads as ${json.loadsAs}`,
      sbom && `wrote ${sbom}`,
    ];
    return { json, text: lines.filter(Boolean).join("\n") };
  },
};
