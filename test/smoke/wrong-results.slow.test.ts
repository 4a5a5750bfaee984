import { beforeAll, describe, expect, test } from "vitest";
import { buildFakeDriver, coreChecks, fakeDriver, smoke } from "./smoke.ts";

beforeAll(buildFakeDriver);

const kernels = {
  vector: "multiply_add",
  matrix: "matrix_product",
  buffers: "scramble",
  reduction: "group_sums",
  atomics: "histogram",
  math: "math_functions",
  fp64: "double_arithmetic",
  fp16: "half_arithmetic",
  images: "mirror_image",
  spirv: "spirv_product",
  "device-enqueue": "enqueue_children",
};
const allChecks = Object.keys(kernels);

const everyFeature = {
  ...fakeDriver,
  FAKE_DEVICE_ENQUEUE: "1",
  RUSTICL_FEATURES: "fp64,fp16",
  GPUENV_FEATURES: "opencl-3.0,images,fp64,fp16,spirv,device-enqueue",
};
const onCpu = (env, ...flags) => smoke(["--on", "cpu", ...flags], { env: { ...everyFeature, ...env } });

describe("comparing results", () => {
  test("a sound driver passes every check, within its limit on groups", async () => {
    const run = await onCpu({ FAKE_GROUP_LIMIT: "48" });
    expect(run.named("pass")).toEqual(["device", "claims", ...allChecks]);
    expect(run.check("reduction").detail).toContain("groups of 32");
    expect(run.exitCode).toBe(0);
  });

  test("a driver that returns zeros fails every check", async () => {
    const run = await onCpu({ FAKE_FAULT: "zeros" });
    expect(run.named("fail")).toEqual(allChecks);
    expect(run.exitCode).toBe(1);
  });

  test("a kernel that may not enqueue says so", async () => {
    const run = await onCpu({ FAKE_DEVICE_ENQUEUE: "refuse" }, "--only", "device-enqueue");
    expect(run.check("device-enqueue")).toMatchObject({
      status: "fail",
      detail: "enqueue_kernel returned -101 in work-item 0",
    });
  });

  test("a driver that runs nothing leaves the poison in the outputs", async () => {
    const run = await onCpu({ FAKE_FAULT: "idle" });
    expect(run.named("fail")).toEqual(allChecks);
    for (const name of allChecks) expect(run.check(name).detail).toContain("never written");
  });

  test.each(Object.entries(kernels))("%s notices one wrong bit", async (name, kernel) => {
    const run = await onCpu({ FAKE_FAULT: "bit", FAKE_KERNEL: kernel, FAKE_FROM_SIZE: "2" }, "--only", name);
    expect(run.check(name)).toMatchObject({
      status: "fail",
      detail: expect.stringMatching(/element \d is .*expected/),
    });
    expect(run.check(name)).not.toHaveProperty("fault");
    expect(run.exitCode).toBe(1);
  });

  test("a fault in tall matrices fails that check and no other", async () => {
    const run = await onCpu(
      { FAKE_FAULT: "bit", FAKE_KERNEL: kernels.matrix, FAKE_FROM_SIZE: "768" },
      "--only",
      coreChecks.join(),
    );
    expect(run.named("fail")).toEqual(["matrix"]);
    expect(run.named("pass")).toHaveLength(coreChecks.length);
    expect(run.check("matrix").detail).toContain("1024x64");
  });

  test.each([
    ["matrix", "a fault from the second call on reused buffers", { FAKE_FAULT: "idle", FAKE_FROM_CALL: "2" }, "call 2"],
    ["buffers", "a fault in a second allocation", { FAKE_FAULT: "bit", FAKE_FROM_CALL: "2" }, "allocation 2"],
    ["vector", "a write beyond the output", { FAKE_FAULT: "overrun" }, "beyond the output"],
    ["math", "a sine that is 9 ULP off", { FAKE_FAULT: "ulps", FAKE_ULPS: "9" }, "sin, element 1"],
    ["fp64", "a single-precision division", { FAKE_FAULT: "single", FAKE_ELEMENT: "2" }, "double division"],
    ["fp64", "a single-precision square root", { FAKE_FAULT: "single", FAKE_ELEMENT: "3" }, "double square root"],
  ])("%s notices %s", async (name, _, fault, detail) => {
    const run = await onCpu(fault, "--only", name);
    expect(run.check(name)).toMatchObject({ status: "fail", detail: expect.stringContaining(detail) });
  });

  test("math accepts an error within OpenCL's bound", async () => {
    const run = await onCpu({ FAKE_FAULT: "ulps", FAKE_ULPS: "2" }, "--only", "math");
    expect(run.check("math").status).toBe("pass");
  });
});
