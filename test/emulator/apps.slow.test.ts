import { join } from "node:path";
import { expect, test } from "vitest";
import { compile, emulate, folder } from "./emulate.ts";

// The apps' passes on the emulator are in test/e2e/apps.slow.test.ts.

const check = ["sh", "/usr/local/lib/gpuenv/llama.cpp/check.sh", "compare"];

test.each([
  ["a gap", "d4000000", /^a gap in the emulator; unsupported: .*v_interp_p1_f32/, 77],
  ["a fault", "bf920002", /^fault: .*s_trap/, 1],
])("%s is the verdict of an app's check", async (_, inPlaceOfEnd, verdict, exitCode) => {
  const preload = [join(folder, await compile("programs/alter-words.c", "-shared", "-fPIC"))];
  const env = { GPUENV_LEVEL: "emulated", ALTER: `ffffffff bf810000 ${inPlaceOfEnd}` };
  const result = await emulate("gfx803", "vulkan", check, { flags: ["--with", "llama.cpp"], env, preload });
  expect([result.stdout.split("\n").at(-1), result.exitCode]).toEqual([expect.stringMatching(verdict), exitCode]);
});
