// Runs assembly text on the emulator's core, with no driver.
import { join } from "node:path";
import { execa } from "execa";
import { buildCore } from "../../../scripts/emulator/host-build.ts";
import { gpuenv, repository } from "../../support/gpuenv.ts";
import { folder } from "../emulate.ts";
import { linkWithCore } from "../one-instruction.ts";

const runnerSource = "test/emulator/programs/run-machine-code.c";
let files = 0;

/** Runs a command beside the libLLVM of a stack. */
export async function inStack(stack, argv, { env = {}, ...options } = {}) {
  const variables = Object.entries(env).flatMap((pair) => ["--env", pair.join("=")]);
  const flags = ["--gpu", "gfx900", "--stack", stack, "--on", "simulated", ...variables];
  const result = await gpuenv(["run", ...flags, "--", ...argv], { cwd: folder, timeout: 120_000, ...options });
  return Object.assign(result, { stderr: result.stderr.replace(/^warning: .* is simulated.*\n?/, "") });
}

/** A machine runs run-machine-code.c. This one is the build that users get. */
export async function shippedMachine() {
  const runner = await linkWithCore(runnerSource);
  return (argv, env) => inStack("clover", [runner, ...argv], { env });
}

/** Has only the code for one kind of processor, such as x86-64-v3. */
export async function machineFor(processor) {
  const link = await buildCore(join(folder, processor), `-DFOR_EACH_PROCESSOR= -march=${processor}`);
  const runner = await link(join(repository, runnerSource));
  return (argv, env) => execa(runner, argv, { reject: false, env, timeout: 120_000 });
}

/** A card is a target, which has 32 lanes from gfx10 on, or one such as `gfx1100/64`. */
export function parseCard(card) {
  const [target, lanes = target.length > 6 ? "32" : "64"] = card.split("/");
  return { target, lanes };
}

/** Returns the path of the machine code. */
export async function assemble(card, text) {
  const { target, lanes } = parseCard(card);
  const path = join(folder, `code-${files++}`);
  const options = ["-triple=amdgcn-amd-amdhsa", `-mcpu=${target}`, `-mattr=+wavefrontsize${lanes}`, "-filetype=obj"];
  await execa("llvm-mc-19", [...options, "-o", `${path}.o`], { input: text });
  await execa("llvm-objcopy-19", ["--output-target=binary", "--only-section=.text", `${path}.o`, path]);
  return path;
}

/** Prints the wave's registers. */
export const show = "s_sendmsg sendmsg(MSG_INTERRUPT)";

/** Runs kernels whose statements end at `;` or a line's end. `shown` has the registers at each `show`. */
export async function runKernels(machine, card, kernels, { items = 0, groups = 1, env = {} } = {}) {
  const { target, lanes } = parseCard(card);
  const text = kernels.map((kernel) => `.p2align 10\n${kernel.replaceAll(";", "\n")}\ns_endpgm\n`).join("");
  const argv = [target, lanes, `${items || lanes}`, `${groups}`, await assemble(card, text)];
  const run = await machine(argv, env);
  const lines = run.stdout.split("\n").filter(Boolean);
  return { exitCode: run.exitCode, stderr: run.stderr, shown: lines.map((line) => JSON.parse(line)) };
}
