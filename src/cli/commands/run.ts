import type { Command } from "../command.ts";
import { attendCommand } from "../signals.ts";

export const command: Command<"run"> = {
  examples: [
    "gpuenv run -- clinfo -l",
    "gpuenv run --gpu rx580 --on emulated -- ./my-opencl-program",
    "gpuenv run --with darktable --gui --volume ~/Pictures -- darktable",
    "gpuenv run --with pyopencl --env PYOPENCL_CTX=0 -- python3 solve.py",
  ],
  declare: (run) =>
    run.argument("[command...]", "the program and its arguments").usage("[options] -- COMMAND...").passThroughOptions(),
  execute: async (gpuenv, flags, command) => attendCommand(await gpuenv.start({ ...flags, command, stdio: "inherit" })),
};
