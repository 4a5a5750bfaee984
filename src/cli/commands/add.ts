import type { Command } from "../command.ts";

export const command: Command<"add"> = {
  examples: ["gpuenv add pip:numpy"],
  declare: (add) => add.argument("[names...]", "apps, Debian packages, or pip:REQUIREMENT"),
  execute: async (gpuenv, flags, names) => ({ json: await gpuenv.add({ ...flags, names }) }),
};
