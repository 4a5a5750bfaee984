import { isStandardOutput } from "../../api/options.ts";
import { Refusal } from "../../base/errors.ts";
import type { Command } from "../command.ts";
import { imageText } from "../report-text.ts";

export const command: Command<"build"> = {
  examples: [
    "gpuenv build --gpu rx580",
    "gpuenv build --gpu vega56 --output vega.tar --sbom vega.spdx.json",
    "gpuenv build --gpu vega56 --output - | docker load",
  ],
  async execute(gpuenv, flags) {
    const { output, sbom } = flags;
    if (isStandardOutput(output) && process.stdout.isTTY) {
      throw new Refusal("usage", "an image's archive is not written to a terminal", {
        hint: "pipe it, as in gpuenv build --output - | docker load, or give --output a file",
      });
    }
    const json = await gpuenv.build(flags);
    const place = (file: string): string => (isStandardOutput(file) ? "standard output" : file);
    const lines = [
      imageText(json),
      output && `wrote ${place(output)}, which loads as ${json.loadsAs}`,
      sbom && `wrote ${place(sbom)}`,
    ];
    const text = lines.filter(Boolean).join("\n");
    if (![output, sbom].some(isStandardOutput)) return { json, text };
    // Standard output holds the file, and nothing else.
    process.stderr.write(`${text}\n`);
    return {};
  },
};
