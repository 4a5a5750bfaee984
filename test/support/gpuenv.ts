import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterAll } from "vitest";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const command = join(repository, "dist/gpuenv.js");

/** The store that tests share, so that each image is built once. */
export const sharedStore = process.env.GPUENV_TEST_STORE ?? join(repository, "node_modules/.cache/gpuenv-store");

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A new folder that is removed after the test file. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "gpuenv-test-"));
  folders.push(folder);
  return folder;
}

// Keeps the developer's own card, profiles, settings and projects out of the tests.
const blank = temporaryFolder();
mkdirSync(join(blank, "sys/bus/pci/devices"), { recursive: true });

export const testEnvironment = {
  GPUENV_HOME: sharedStore,
  GPUENV_SNAPSHOT: "off",
  GPUENV_MIRROR_LIST: "off",
  GPUENV_CONFIG: join(blank, "no-config.yaml"),
  GPUENV_SYSROOT: blank,
  GPUENV_PROFILES: blank,
  NO_COLOR: "1",
};

/** Runs the built command. It never throws: assert on `exitCode`. */
export function gpuenv(args, options = {}) {
  return execa(process.execPath, [command, ...args], {
    cwd: blank,
    reject: false,
    ...("input" in options ? {} : { stdin: "ignore" }),
    ...options,
    env: { ...testEnvironment, ...options.env },
  });
}

/** Runs the built command with `--json`, and adds the parsed output as `json`. */
export async function gpuenvJson([name, ...args], options = {}) {
  const result = await gpuenv([name, "--json", ...args], options);
  return Object.assign(result, { json: JSON.parse(result.stdout) });
}
