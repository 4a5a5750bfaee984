import { beforeAll, describe, expect, test } from "vitest";
import { cards, fakeHost } from "../support/sysroot.ts";
import { buildFakeDriver, coreChecks, fakeDevices, fakeDriver, inImage, smoke } from "./smoke.ts";

beforeAll(buildFakeDriver);

// Undoes the switch to the CPU driver, which leaves the image as it is published.
const published = { RUSTICL_ENABLE: "radeonsi" };
const rusticlChecks = ["device", "claims", ...coreChecks, "images", "spirv"];
const card = fakeDevices({ name: "AMD Radeon RX 580 Series (radeonsi, polaris10)" });

describe("which level decides", () => {
  test("with no card of the generation, simulated and cpu do, even with nowhere to write in HOME", async () => {
    const host = fakeHost({ cards: [cards.cezanne, cards.nvidia] });
    const run = await smoke([], { env: { ...published, HOME: "/proc", TMPDIR: "/proc" }, host });
    expect(run.named("skip", "hardware")).toEqual(["device"]);
    expect(run.named("pass", "simulated")).toEqual(rusticlChecks);
    expect(run.named("pass", "cpu")).toEqual(rusticlChecks);
    expect(run.records.filter(({ type }) => type === "device")).toMatchObject([
      { level: "simulated", name: expect.stringContaining("RX 580"), features: expect.arrayContaining(["spirv"]) },
      { level: "cpu", name: expect.stringContaining("llvmpipe"), driver: expect.stringMatching(/^rusticl \d/) },
    ]);
    expect(run.summary).toContain("Nothing was verified on hardware");
    expect(run.exitCode).toBe(0);
  });

  test.each([
    ["no kernel driver", { driver: null }, "bound to no kernel driver"],
    ["no render node", { renderMode: null }, "/dev/dri/renderD128: No such file"],
  ])("a card with %s is present and failing", async (_, trouble, detail) => {
    const run = await smoke([], { env: published, host: fakeHost({ cards: [{ ...cards.rx580, ...trouble }] }) });
    expect(run.checks).toMatchObject([{ level: "hardware", status: "fail", detail: expect.stringContaining(detail) }]);
    expect(run.exitCode).toBe(1);
  });

  test("a card that works needs no other level", async () => {
    const run = await smoke(["--only", "vector", "--require", "emulated"], {
      env: card,
      host: fakeHost({ cards: [cards.rx580] }),
    });
    expect(run.checks.map(({ level, status }) => `${level} ${status}`)).toEqual(["hardware pass", "hardware pass"]);
    expect(run.exitCode).toBe(0);
  });

  test("--require hardware fails with no card", async () => {
    const run = await smoke(["--require", "hardware"], { env: published });
    expect(run.checks).toMatchObject([{ level: "hardware", status: "fail" }]);
    expect(run.exitCode).toBe(1);
  });

  test("nothing but skips is a failure", async () => {
    const run = await smoke([], { env: { GPUENV_SIMULATED_ENV: "", GPUENV_CPU_ENV: "" } });
    expect(run.checks.map(({ status }) => status)).toEqual(["skip", "skip", "skip"]);
    expect(run.exitCode).toBe(1);
  });

  test("an environment that is switched to the CPU driver checks that one, and says so in text", async () => {
    const result = await inImage(["gpuenv-smoke", "--only", "vector"]);
    expect(result.stdout).toMatch(/^skip +simulated +device +this environment is switched/m);
    expect(result.stdout).toMatch(/^pass +cpu +vector/m);
    expect(result.stdout).toMatch(/OK: 2 checks passed. Nothing was verified on hardware.$/);
  });
});

describe("the simulated level", () => {
  test("executes nothing", async () => {
    const run = await smoke(["--on", "simulated"], { env: { ...published, ...fakeDriver, FAKE_FAULT: "crash" } });
    expect(run.named("pass")).toEqual(rusticlChecks);
  });

  test("fails on a card of another generation", async () => {
    const env = { ...published, GPUENV_SIMULATED_ENV: "LD_PRELOAD=libamdgpu_noop_drm_shim.so AMDGPU_GPU_ID=vega10" };
    const run = await smoke(["--on", "simulated"], { env });
    expect(run.checks).toMatchObject([{ status: "fail", detail: expect.stringContaining("vega10") }]);
  });
});

describe("claims", () => {
  const env = { GPUENV_FEATURES: "opencl-1.2,opencl-2.0,images,device-enqueue,hip" };
  const only = ["--only", "claims,device-enqueue"];

  test("fail when the card's driver reports less", async () => {
    const run = await smoke(["--on", "simulated", ...only], { env: { ...env, ...published } });
    expect(run.check("claims").detail).toContain("claims opencl-2.0, device-enqueue, hip, which");
    expect(run.exitCode).toBe(1);
  });

  test("are skipped where the CPU device lacks them", async () => {
    const run = await smoke(["--on", "cpu", ...only], { env });
    expect(run.named("skip")).toEqual(["claims", "device-enqueue"]);
    expect(run.exitCode).toBe(0);
  });
});

describe("--benchmark", () => {
  const speeds = (run) => run.records.filter(({ type }) => type === "benchmark");

  test("measures at the hardware level alone", async () => {
    const [speed] = speeds(await smoke(["--on", "hardware", "--only", "benchmark"], { env: card }));
    expect(speed.gflops).toBeGreaterThan(0);
    expect(speed.bandwidthGBs).toBeGreaterThan(0);
    expect(speed.matrixGflops).toBeGreaterThan(0);
    expect(speeds(await smoke(["--on", "cpu", "--benchmark", "--only", "benchmark"]))).toEqual([]);
  });

  test.each(["peak_flops", "copy_memory", "block_product", "multiply_add"])(
    "gives no figures if %s is wrong",
    async (kernel) => {
      const env = { ...card, FAKE_FAULT: "bit", FAKE_KERNEL: kernel };
      const run = await smoke(["--on", "hardware", "--only", "vector,benchmark"], { env });
      expect(run.named("fail")).toEqual([kernel === "multiply_add" ? "vector" : "benchmark"]);
      expect(speeds(run)).toEqual([]);
    },
  );
});
