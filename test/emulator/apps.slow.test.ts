import { join } from "node:path";
import { expect, test } from "vitest";
import { compile, emulate, folder } from "./emulate.ts";

const checks = "/usr/local/lib/gpuenv";
const llama = ["sh", `${checks}/llama.cpp/check.sh`, "compare"];

async function check(app, stack, command, { env = {}, preload = [] } = {}) {
  // The same images as the apps' own tests have.
  const apps = stack === "vulkan" ? app : "darktable,hashcat,pyopencl";
  const options = { flags: ["--with", apps], env: { GPUENV_LEVEL: "emulated", ...env }, preload };
  const { stdout, exitCode } = await emulate("gfx803", stack, command, options);
  return { verdict: stdout.split("\n").at(-1), exitCode };
}

test.each([
  ["pyopencl", "rusticl", ["python3", `${checks}/pyopencl/check.py`, "compare"], /match NumPy$/],
  ["hashcat", "rusticl", ["sh", `${checks}/hashcat/check.sh`, "recover"], /^recovered a three-letter MD5/],
  ["darktable", "rusticl", ["sh", `${checks}/darktable/check.sh`, "export"], /through OpenCL matches the CPU's/],
  ["llama.cpp", "vulkan", llama, /^(\d+) of \1 matrix products match/],
])("%s passes its real check under %s", async (app, stack, command, verdict) => {
  expect(await check(app, stack, command)).toEqual({ verdict: expect.stringMatching(verdict), exitCode: 0 });
});

test.each([
  ["a gap", "d4000000", /^a gap in the emulator; unsupported: .*v_interp_p1_f32/, 77],
  ["a fault", "bf920002", /^fault: .*s_trap/, 1],
])("%s is the verdict of an app's check", async (_, inPlaceOfEnd, verdict, exitCode) => {
  const preload = [join(folder, await compile("programs/alter-words.c", "-shared", "-fPIC"))];
  const env = { ALTER: `ffffffff bf810000 ${inPlaceOfEnd}` };
  expect(await check("llama.cpp", "vulkan", llama, { env, preload })).toEqual({
    verdict: expect.stringMatching(verdict),
    exitCode,
  });
});
