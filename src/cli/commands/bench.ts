import type { Command } from "../command.ts";

export const command: Command<"bench"> = {
  examples: ["gpuenv bench"],
  execute: async (gpuenv, flags) => ({ json: await gpuenv.bench(flags) }),
};
