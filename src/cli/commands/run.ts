import type { Command } from "commander";
import type { Context } from "../../api/context.ts";
import { addRunFlags, runInEnvironment } from "../../api/running/run-in-environment.ts";
import { Refusal } from "../../base/errors.ts";
import type { Outcome } from "../command.ts";

export function declare(command: Command): void {
  addRunFlags(command);
  command
    .argument("[command...]", "the program and its arguments")
    .usage("[options] -- COMMAND...")
    .passThroughOptions();
}

export const examples: string[] = [
  "gpuenv run -- clinfo -l",
  "gpuenv run --gpu rx580 --on cpu -- clinfo -l",
  "gpuenv run --with darktable --gui --volume ~/Pictures -- darktable",
  "gpuenv run --with pyopencl --env PYOPENCL_CTX=0 -- python3 solve.py",
];

export async function execute(context: Context, flags: unknown, operands: string[]): Promise<Outcome> {
  if (operands.length === 0) {
    throw new Refusal("usage", "no command to run", {
      hint: "name one, as in gpuenv run -- clinfo -l, or use gpuenv shell",
    });
  }
  return { status: await runInEnvironment(context, flags, operands) };
}
