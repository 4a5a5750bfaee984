import { expect, test } from "vitest";
import { gpuenv, gpuenvJson } from "../support/gpuenv.ts";
import { coreChecks, smoke } from "./smoke.ts";

const image = ["--gpu", "rx580", "--stack", "mesa"];

test("a stack with OpenCL and Vulkan has both checked, at every level", async () => {
  const { json } = await gpuenvJson(["up", ...image]);
  expect(json).toMatchObject({ ok: true, api: "opencl", evidence: ["emulated", "simulated", "cpu"] });
  for (const level of json.evidence) {
    const passed = json.checks
      .filter((check) => check.level === level && check.status === "pass")
      .map(({ name }) => name);
    expect(passed).toEqual(
      expect.arrayContaining(["images", ...coreChecks.flatMap((name) => [name, `vulkan-${name}`])]),
    );
  }
});

test("an APU with little memory is listed as a GPU, which takes the image's variable", async () => {
  const script = "kind() { clinfo --raw --prop CL_DEVICE_TYPE; }; kind; unset RUSTICL_DEVICE_TYPE; kind";
  const { stdout } = await gpuenv([
    "run",
    "--gpu",
    "gfx902",
    "--stack",
    "mesa",
    "--on",
    "simulated",
    "--",
    "sh",
    "-c",
    script,
  ]);
  expect(stdout.match(/(?<=CL_DEVICE_TYPE_)\w+/g)).toEqual(["GPU", "CUSTOM"]);
});

test.each([
  ["Vulkan", "RUSTICL_ENABLE=llvmpipe VK_DRIVER_FILES=/nowhere", "vulkan-device", ["device", "vector"]],
  ["OpenCL", "RUSTICL_ENABLE=none", "device", ["vulkan-device", "vulkan-vector"]],
])("it fails if %s alone is broken", async (_, GPUENV_CPU_ENV, failed, passed) => {
  const run = await smoke(["--on", "cpu", "--only", "vector"], { image, env: { GPUENV_CPU_ENV } });
  expect([run.exitCode, run.named("fail"), run.named("pass")]).toEqual([1, [failed], passed]);
});
