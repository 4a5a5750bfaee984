// Negative controls: the real driver's machine code, with a word or two changed, must not pass.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { compile, emulate, emulatedSmoke, folder } from "./emulate.ts";

// Encodings on gfx803.
const S_BARRIER = "bf8a0000";
const BRANCH_TO_ITSELF = "bf82ffff";
const V_INTERP = "d4000000";
const DS_READ_B32 = "d86c0000";
const DS_READ_U16 = "d8780000";
const V_MUL_LO_U32 = "d2850000";
const V_MUL_HI_U32 = "d2860000";
const S_TRAP = "bf920002";
const DISPATCH_DIRECT = "c0031502";

describe("under Mesa", () => {
  let preload;
  beforeAll(async () => {
    preload = [await compile("programs/alter-words.c", "-shared", "-fPIC")];
  });

  /** The words are altered at the simulated level too. */
  function smokeAltered(env, ...flags) {
    const GPUENV_SIMULATED_ENV = `LD_PRELOAD=${preload}:libamdgpu_noop_drm_shim.so`;
    const settings = { ...env, GPUENV_SIMULATED_ENV, GPUENV_CPU_ENV: "" };
    return emulatedSmoke("gfx803", "rusticl", flags, { preload, env: settings });
  }

  test("a load that lost half its bits fails at emulated, and still passes simulated", async () => {
    const run = await smokeAltered({ ALTER: `ffff0000 ${DS_READ_B32} ${DS_READ_U16}` }, "--only", "reduction");
    expect(run.checks.filter(({ name }) => name === "reduction")).toMatchObject([
      { level: "simulated", status: "pass" },
      { level: "emulated", status: "fail", detail: expect.stringMatching(/^wrong result: .* expected/) },
    ]);
    expect(run.exitCode).toBe(1);
  });

  test("an unknown instruction is a skip that names it, and the next check runs", async () => {
    const env = { ALTER: `ffffffff ${S_BARRIER} ${V_INTERP}` };
    const flags = ["--on", "emulated", "--only", "reduction,math"];
    const run = await smokeAltered(env, ...flags);
    expect(run.check("reduction").detail).toMatch(/unsupported: .*v_interp_p1_f32.* 0x[0-9a-f]+/);
    expect(run.checks.map(({ status }) => status)).toEqual(["pass", "skip", "pass"]);
    expect(run.exitCode).toBe(0);
    expect((await smokeAltered(env, ...flags, "--require", "emulated")).exitCode).toBe(1);
  });

  test("an unknown packet is a skip that names it", async () => {
    const env = { ALTER: `ffffffff ${DISPATCH_DIRECT} c003fe02`, ALTER_NEAR: DISPATCH_DIRECT };
    const run = await smokeAltered(env, "--on", "emulated", "--only", "vector");
    expect(run.check("vector")).toMatchObject({ status: "skip" });
    expect(run.check("vector").detail).toMatch(/unsupported: PM4 packet 0xfe .* at 0x[0-9a-f]+/);
  });

  test("a fault fails the check, with the kernel's name", async () => {
    const run = await smokeAltered(
      { ALTER: `ffffffff ${S_BARRIER} ${S_TRAP}` },
      "--on",
      "emulated",
      "--only",
      "reduction",
    );
    expect(run.check("reduction")).toMatchObject({ status: "fail", fault: "crash" });
    expect(run.check("reduction").detail).toMatch(/^fault: .*kernel group_sums/);
  });

  test("an endless kernel meets --timeout", async () => {
    const env = { ALTER: `ffffffff ${S_BARRIER} ${BRANCH_TO_ITSELF}` };
    const run = await smokeAltered(env, "--on", "emulated", "--only", "reduction", "--timeout", "8");
    expect(run.checks.at(-1)).toMatchObject({ name: "reduction", status: "fail", fault: "hang" });
  });
});

describe("under ROCm", () => {
  const flags = ["--need", "hip"];
  const smokeHip = (options, ...more) =>
    emulatedSmoke("gfx803", "rocm-polaris", ["--only", "hip", ...more], { flags, ...options });
  const hipChecks = (run) => run.checks.filter(({ name }) => name === "hip");

  beforeAll(() => emulate("gfx803", "rocm-polaris", ["cp", "/usr/local/libexec/gpuenv/smoke-hip", "."], { flags }));

  function alterProgram(before, after) {
    const bytes = (word) => Buffer.from(word, "hex").reverse();
    const program = readFileSync(join(folder, "smoke-hip"));
    bytes(after).copy(program, program.indexOf(bytes(before)));
    writeFileSync(join(folder, "altered-hip"), program, { mode: 0o755 });
    return { env: { GPUENV_SMOKE_HIP: "./altered-hip" } };
  }

  test("the wrong half of a product fails at emulated, and still passes simulated", async () => {
    expect(hipChecks(await smokeHip(alterProgram(V_MUL_LO_U32, V_MUL_HI_U32)))).toMatchObject([
      { level: "simulated", status: "pass" },
      { level: "emulated", status: "fail", detail: expect.stringContaining("wrong result: call 1") },
    ]);
  });

  test("a gap in the HIP program is a skip", async () => {
    const run = await smokeHip(alterProgram(S_BARRIER, V_INTERP), "--on", "emulated");
    expect(hipChecks(run)).toMatchObject([{ status: "skip", detail: expect.stringContaining("v_interp_p1_f32") }]);
  });

  test("the HIP check fails where an address that was freed is used again", async () => {
    const preload = [await compile("programs/stale-addresses.c", "-shared", "-fPIC")];
    const run = await smokeHip({ preload }, "--on", "emulated");
    expect(hipChecks(run)).toMatchObject([{ status: "fail", detail: expect.stringContaining("in allocation 2") }]);
  });
});
