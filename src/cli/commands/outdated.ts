import type { Command } from "../command.ts";

export const command: Command<"outdated"> = {
  examples: ["gpuenv outdated"],
  execute: async (gpuenv, flags) => ({ json: await gpuenv.outdated(flags) }),
};
