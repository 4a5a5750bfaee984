// The tests' one way to run a command on the emulator.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import { parseRun } from "../smoke/smoke.ts";
import { command, gpuenv, repository, sharedStore, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";

/** The current folder of every run, and so the one that the image sees. */
export const folder = temporaryFolder();

const images = join(repository, "images");
const mount = "/opt/gpuenv-emulator";

function hashSources() {
  const hash = createHash("sha256");
  for (const part of ["emulator", "simulators"]) {
    const entries = readdirSync(join(images, part), { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    for (const file of files.sort()) hash.update(readFileSync(file));
  }
  return hash.digest("hex").slice(0, 16);
}

/** Builds in the oldest Debian of the stacks, once for all test files. */
async function build() {
  const out = join(`${sharedStore}-emulator`, hashSources());
  if (existsSync(out)) return out;
  const work = `${out}.work`;
  mkdirSync(work, { recursive: true });
  const image = ["--gpu", "rx580", "--stack", "clover", "--package", "gcc,libc6-dev", "--on", "simulated"];
  const script = `test -e built || { env -u LD_PRELOAD sh "$0/emulator/build.sh" out && mv objects out && touch built; }`;
  const run = [
    process.execPath,
    command,
    "run",
    ...image,
    "--volume",
    `${images}:ro`,
    "--",
    "sh",
    "-c",
    script,
    images,
  ];
  await execa("flock", [work, ...run], { cwd: work, env: testEnvironment, stdin: "ignore" });
  if (!existsSync(out)) renameSync(join(work, "out"), out);
  return out;
}

let built;
/** The folder with the emulator's libraries and objects/. GPUENV_TEST_EMULATOR names one that is already built. */
export function emulatorFolder() {
  built ??= process.env.GPUENV_TEST_EMULATOR ?? build();
  return built;
}

/**
 * Runs a command at the emulated level. `flags` are for `gpuenv run`, and `env` is for the command. `preload` goes
 * ahead of the emulator. It never throws: assert on `exitCode`.
 */
export async function emulate(gpu, stack, argv, { flags = [], env = {}, preload = [], cwd = folder } = {}) {
  const libraries = stack.startsWith("rocm")
    ? [`${mount}/kfd-emulator.so`]
    : [`${mount}/drm-emulator.so`, "libamdgpu_noop_drm_shim.so"];
  const LD_PRELOAD = [...preload, ...libraries].join(":");
  const variables = Object.entries({ LD_PRELOAD, GPUENV_EMULATED_ENV: `LD_PRELOAD=${LD_PRELOAD}`, ...env });
  const level = ["--on", "simulated", "--volume", `${await emulatorFolder()}:${mount}:ro`];
  const settings = variables.flatMap((pair) => ["--env", pair.join("=")]);
  return gpuenv(["run", "--gpu", gpu, "--stack", stack, ...level, ...settings, ...flags, "--", ...argv], { cwd });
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
