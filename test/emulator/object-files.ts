import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { command, repository, sharedStore, testEnvironment } from "../support/gpuenv.ts";

const images = join(repository, "images");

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
/** A build that keeps its objects/, for programs that call the emulator's core. */
export function emulatorFolder() {
  built ??= build();
  return built;
}
