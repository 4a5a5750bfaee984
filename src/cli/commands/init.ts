import { basename } from "node:path";
import type { Command } from "../command.ts";
import { invokedAs } from "../next-steps.ts";

export const command: Command<"init"> = {
  examples: ["gpuenv init", "gpuenv init --gpu rx580 --with pyopencl --package git"],
  async execute(gpuenv, flags) {
    const json = await gpuenv.init(flags);
    return {
      json,
      text: `wrote ${basename(json.file)} for the ${json.card} on ${json.stack}\nNext: ${invokedAs()} lock && ${invokedAs()} up`,
    };
  },
};
