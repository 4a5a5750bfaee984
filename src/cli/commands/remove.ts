import type { Command } from "../command.ts";

export const command: Command<"remove"> = {
  examples: ["gpuenv remove pip:numpy"],
  declare: (remove) => remove.argument("<names...>", "apps, Debian packages, or pip:REQUIREMENT"),
  execute: async (gpuenv, flags, names) => ({ json: await gpuenv.remove({ ...flags, names }) }),
};
