import { basename, join } from "node:path";
import { execa } from "execa";
import { parseRun } from "../smoke/smoke.ts";
import { gpuenv, repository, temporaryFolder } from "../support/gpuenv.ts";

/** The current folder of every run, and so the one that the image sees. */
export const folder = temporaryFolder();

const mount = "/opt/gpuenv-emulator";

/**
 * Runs a command at the emulated level. `flags` are for `gpuenv run`, and `env` is for the command. `preload` goes
 * ahead of the emulator. It never throws: assert on `exitCode`.
 */
export async function emulate(gpu, stack, argv, { flags = [], env = {}, preload = [], cwd = folder } = {}) {
  const libraries = stack.startsWith("rocm") ? "kfd-emulator.so" : "drm-emulator.so:libamdgpu_noop_drm_shim.so";
  const LD_PRELOAD = [...preload, `${mount}/${libraries}`].join(":");
  const preloading = preload.length > 0 && { LD_PRELOAD, GPUENV_EMULATED_ENV: `LD_PRELOAD=${LD_PRELOAD}` };
  const settings = Object.entries({ ...preloading, ...env }).flatMap((pair) => ["--env", pair.join("=")]);
  return gpuenv(["run", "--gpu", gpu, "--stack", stack, "--on", "emulated", ...settings, ...flags, "--", ...argv], {
    cwd,
  });
}

/** Runs the smoke program with the emulator at hand, and parses its report. */
export async function emulatedSmoke(gpu, stack, smokeFlags = ["--on", "emulated"], options = {}) {
  return parseRun(await emulate(gpu, stack, ["gpuenv-smoke", "--json", ...smokeFlags], options));
}

/** Compiles a C file of this folder with the host's gcc. Returns the path by which a command finds the result. */
export async function compile(source, ...flags) {
  const name = basename(source, ".c");
  const path = join(repository, "test/emulator", source);
  await execa("gcc", ["-O1", "-D_GNU_SOURCE", "-o", join(folder, name), path, ...flags]);
  return `./${name}`;
}
