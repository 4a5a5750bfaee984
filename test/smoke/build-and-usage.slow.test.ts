import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { featureNames } from "../../src/catalog/names.ts";
import { repository, temporaryFolder } from "../support/gpuenv.ts";

async function buildElsewhere() {
  const folder = temporaryFolder();
  cpSync(join(repository, "images/smoke"), join(folder, "source"), { recursive: true });
  const env = { CC: "gcc", CFLAGS: '-Wall -Werror -DOPENCL_LIBRARY="/nowhere/libOpenCL.so"' };
  await execa("sh", [join(folder, "source/build.sh"), "opencl", folder], { cwd: folder, env });
  return join(folder, "bin/gpuenv-smoke");
}

let program;
beforeAll(async () => {
  program = await buildElsewhere();
});
const run = (flags, env = {}) => execa(program, flags, { env, extendEnv: false, reject: false });

test("a build in another folder gives the same bytes", async () => {
  expect(readFileSync(await buildElsewhere()).equals(readFileSync(program))).toBe(true);
});

test("a missing loader is a failed check, at the path that the build was given", async () => {
  const result = await run([]);
  expect(result.stdout).toMatch(/^FAIL +hardware +device +no OpenCL loader: \/nowhere\/libOpenCL.so/);
  expect(result.exitCode).toBe(1);
});

test("every feature of the profiles is known", async () => {
  expect((await run([], { GPUENV_FEATURES: featureNames.join() })).stdout).toContain("no OpenCL loader");
});

test("--help lists the flags and the checks", async () => {
  const result = await run(["--help"]);
  expect(result.stdout).toMatch(/--require hardware.*Checks: device claims vector/s);
  expect(result.exitCode).toBe(0);
});

test.each([
  [["--on", "gpu"], {}, 'not "gpu"'],
  [["--on"], {}, "--on needs a value"],
  [["--fast"], {}, "unknown option --fast"],
  [["hardware"], {}, 'unexpected argument "hardware"'],
  [["--require", "cpu"], {}, "--require takes hardware"],
  [["--require", "hardware", "--on", "cpu"], {}, "cannot be met"],
  [["--require", "emulated", "--on", "simulated"], {}, "cannot be met"],
  [["--slot", "01:00.0/.."], {}, "not a PCI slot"],
  [["--slot", "01:20.0"], {}, "not a PCI slot"],
  [["--timeout", "0"], {}, "whole seconds"],
  [["--timeout", "5m"], {}, "whole seconds"],
  [["--only", "vector,vectors"], {}, 'no check named "vectors"'],
  [[], { GPUENV_FEATURES: "cuda" }, '"cuda", which is not a feature'],
  [[], { GPUENV_CPU_ENV: "llvmpipe" }, "not NAME=value"],
])("%j with %j exits 2", async (flags, env, message) => {
  const result = await run(["--json", ...flags], env);
  expect(result).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(message) });
});
