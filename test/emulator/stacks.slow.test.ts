import { describe, expect, test } from "vitest";
import { coreChecks } from "../smoke/smoke.ts";
import { emulatedSmoke } from "./emulate.ts";

const withHip = { flags: ["--need", "hip"] };
const rocmChecks = ["fp64", "fp16", "images"];
const ownChecks = {
  rusticl: ["images", "spirv"],
  clover: ["fp64"],
  "rocm-5": rocmChecks,
  "rocm-polaris": [...rocmChecks, "hip"],
  vulkan: [],
};

async function expectAllToPass(gpu, stack, checks, options = {}) {
  const run = await emulatedSmoke(gpu, stack, ["--on", "emulated", "--require", "emulated"], options);
  expect(run.checks.filter(({ status }) => status !== "pass")).toEqual([]);
  expect(run.named("pass", "emulated")).toEqual(expect.arrayContaining(["device", "claims", ...coreChecks, ...checks]));
  expect(run.summary).toContain("Nothing was verified on hardware");
  expect(run.exitCode).toBe(0);
  return run;
}

describe("every smoke check passes on the emulator", () => {
  test.each(Object.keys(ownChecks))("gfx803 under %s", async (stack) => {
    await expectAllToPass("gfx803", stack, ownChecks[stack], stack === "rocm-polaris" ? withHip : {});
  });

  test("gfx900 under rocm, with device-enqueue last, where a hang would hide nothing", async () => {
    const run = await expectAllToPass("gfx900", "rocm", rocmChecks, withHip);
    expect(run.named("pass").slice(-2)).toEqual(["hip", "device-enqueue"]);
  });

  test.each([
    ["gfx90a", "rocm-5", ["fp64", "fp16", "device-enqueue"]],
    ["gfx1010", "rusticl", ownChecks.rusticl],
    ["gfx1030", "vulkan", []],
    ["gfx1100", "rocm-5", [...rocmChecks, "device-enqueue"]],
    ["gfx1201", "vulkan", []],
  ])("%s under %s", (gpu, stack, checks) => expectAllToPass(gpu, stack, checks));
});

describe("which level runs", () => {
  const only = ["--only", "vector"];

  test("with no card, emulated runs beside simulated and cpu, and gives no speed", async () => {
    const run = await emulatedSmoke("gfx803", "rusticl", [...only, "--benchmark"]);
    const vectors = run.checks.filter(({ name }) => name === "vector");
    expect(vectors.map(({ level, status }) => `${level} ${status}`)).toEqual([
      "simulated pass",
      "cpu pass",
      "emulated pass",
    ]);
    expect(run.records.map(({ type }) => type)).not.toContain("benchmark");
    expect(run.exitCode).toBe(0);
  });

  test.each([
    ["not named", "", "GPUENV_EMULATED_ENV names none"],
    ["not loaded", "LD_PRELOAD=/nowhere/drm-emulator.so:libamdgpu_noop_drm_shim.so", "did not load the emulator"],
  ])("--require emulated fails if the emulator is %s", async (_, GPUENV_EMULATED_ENV, detail) => {
    const flags = ["--only", "device", "--require", "emulated"];
    const run = await emulatedSmoke("gfx803", "clover", flags, { env: { GPUENV_EMULATED_ENV } });
    expect(run.checks.at(-1)).toMatchObject({ level: "emulated", status: "skip" });
    expect(run.checks.at(-1).detail).toContain(detail);
    expect(run.named("fail")).toEqual([]);
    expect(run.exitCode).toBe(1);
  });

  test.each(["clover", "rocm-5"])("the emulator is not hardware under %s", async (stack) => {
    const run = await emulatedSmoke("gfx803", stack, ["--on", "hardware"]);
    expect(run.checks).toMatchObject([{ status: "fail", detail: expect.stringContaining("the emulator is loaded") }]);
  });
});
