import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { parse, stringify } from "yaml";
import { shippedPath } from "../../src/base/installation.ts";

const side = 384;
const kernels = {
  "matrix-product": ["buffer", "buffer", "buffer", side, side, side],
  "math-functions": ["buffer", "buffer", "buffer", side * side, 1, 1],
};

/** The seconds of the smoke program's kernels on the emulator and on llvmpipe, and the emulator's rate on one core. */
export async function timeKernels(gpuenv, folder) {
  await execa("gcc", [
    "-O1",
    "-D_GNU_SOURCE",
    "-o",
    join(folder, "kernels"),
    shippedPath("test/bench/kernels.c"),
    "-lOpenCL",
  ]);
  const sources = shippedPath("images/smoke/opencl/kernels");
  const results = [];
  for (const [name, args] of Object.entries(kernels)) {
    const flags = ["--gpu", "rx580", "--volume", `${sources}:/kernels:ro`, "--env", "GPUENV_EMULATOR_TRACE=1"];
    const run = (level) =>
      gpuenv("run", ...flags, "--on", level, "--", "./kernels", `/kernels/${name}.cl`, ...args.map(String));
    const [emulated, cpu] = [await run("emulated"), await run("cpu")];
    const dispatches = [...emulated.stderr.matchAll(/(\d+) wave instructions, (\d+) processor microseconds/g)];
    const [, instructions, microseconds] = dispatches.at(-1);
    results.push({
      name,
      emulated: Number(emulated.stdout),
      cpu: Number(cpu.stdout),
      millionsASecond: instructions / microseconds,
    });
  }
  return results;
}

/** Folders for GPUENV_PROFILES: with the emulator, and with one that stands behind no simulator. */
export function withAndWithoutEmulator(folder) {
  const emulator = parse(readFileSync(shippedPath("profiles/emulators/emulator.yaml"), "utf8"));
  return [emulator, { ...emulator, simulators: {} }].map((profile, index) => {
    const profiles = join(folder, `profiles-${index}`);
    mkdirSync(join(profiles, "emulators"), { recursive: true });
    writeFileSync(join(profiles, "emulators/emulator.yaml"), stringify(profile));
    return profiles;
  });
}
