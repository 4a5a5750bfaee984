import type { Command } from "commander";
import type { Context } from "../../api/context.ts";
import { addRunFlags, runInEnvironment } from "../../api/running/run-in-environment.ts";
import type { Outcome } from "../command.ts";

export function declare(command: Command): void {
  addRunFlags(command);
}

export const examples: string[] = [
  "gpuenv shell",
  "gpuenv shell --gpu rx580 --on cpu",
  "gpuenv shell --package gcc,ocl-icd-opencl-dev --volume ~/data:/data:ro",
];

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  // Debian's prompt shows this variable, which tells the shell from the host's.
  return { status: await runInEnvironment(context, flags, ["bash"], { debian_chroot: "gpuenv" }) };
}
