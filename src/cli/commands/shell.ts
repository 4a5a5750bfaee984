import type { Command } from "../command.ts";
import { attend } from "../signals.ts";

export const command: Command<"shell"> = {
  examples: ["gpuenv shell", "gpuenv shell --gpu rx580 --on cpu", "gpuenv shell --with dev --volume ~/data:/data:ro"],
  execute: async (gpuenv, flags) => attend(await gpuenv.start({ ...flags, stdio: "inherit" })),
};
