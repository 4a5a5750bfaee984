import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { itChecks } from "../support/app-checks.ts";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";

const matches = /matches the processor's \(mean difference 0\.0/;
const checkFolder = "/usr/local/lib/gpuenv/blender";

describe("the check", () => {
  itChecks("blender", {
    checks: {
      blender: { passes: matches, zeros: /division by zero/, fallback: /no OpenCL device|llvmpipe.*and not .*RX 580/ },
    },
  });
});

describe("a scene that is set to GPU Compute", () => {
  const cwd = temporaryFolder();
  const run = (level, flags, ...command) =>
    gpuenv(["run", "--gpu", "rx580", "--with", "blender", "--on", level, ...flags, "--", ...command], { cwd });
  const blender = (...args) => run("simulated", [], "blender", "-b", ...args);
  const compare = (other) => blender("-P", `${checkFolder}/compare.py`, "--", "cpu-1.png", other);

  beforeAll(async () => {
    const save = "import bpy; bpy.context.scene.cycles.device = 'GPU'; bpy.ops.wm.save_mainfile(filepath='a b.blend')";
    await blender("-P", `${checkFolder}/scene.py`, "--python-expr", save);
    const { stdout } = await blender("a b.blend", "-o", "//cpu-#", "-f", "1", "--", "--cycles-device", "cpu");
    expect(stdout).toMatch(/Saved: .*cpu-1\.png/);
  });

  it("is not left to the processor where there is no card", async () => {
    const result = await run(
      "simulated",
      ["--env", "LD_PRELOAD="],
      "blender",
      "-b",
      "a b.blend",
      "-o",
      "//no-#",
      "-f",
      "1",
    );
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/no OpenCL device; run gpuenv doctor/) });
    expect(existsSync(join(cwd, "no-1.png"))).toBe(false);
  });

  it.each([
    [["a b.blend", "-f", "1", "--", "--cycles-device", "HIP"], /takes OPENCL or CPU/],
    [["-f", "1", "--", "--cycles-device", "OPENCL"], /put -E CYCLES before -f/],
  ])("refuses %j", async (args, reason) => {
    expect(await blender(...args)).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(reason) });
  });

  it("fails the comparison with a lamp that is a fifth too weak", async () => {
    const dim = "import bpy; bpy.data.lights[0].energy *= 0.8";
    await blender("a b.blend", "--python-expr", dim, "-o", "//dim-#", "-f", "1", "--", "--cycles-device", "CPU");
    expect(await compare("dim-1.png")).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/differs/) });
  });

  /** Runs the check with this shell in Blender's place. */
  function checkWith(script, flags, mode) {
    const bin = temporaryFolder();
    writeFileSync(join(bin, "blender"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const check = `PATH=/mnt:$PATH sh ${checkFolder}/check.sh ${mode}`;
    return run("simulated", ["--volume", `${bin}:/mnt`, ...flags], "sh", "-c", check);
  }

  it.each([
    ["AMD Radeon RX 480 Graphics", "AMD Radeon (TM) RX 480 Graphics (gfx803)"],
    ["Radeon RX Vega 56", "Radeon RX Vega (gfx900)"],
  ])("takes Cycles' %s for %s", async (listed, known) => {
    const result = await checkWith(`echo 'devices: ${listed}'`, ["--env", `GPUENV_DEVICE=${known}`], "list");
    expect(result.exitCode, result.stdout).toBe(0);
  });

  it("fails the check where Cycles lists the card and renders on the processor", async () => {
    const onProcessor = `case "$*" in *"--cycles-device OPENCL") set -- "$@" --cycles-device CPU ;; esac`;
    const result = await checkWith(`${onProcessor}\nexec /usr/local/bin/blender "$@"`, [], "render");
    expect(result).toMatchObject({ exitCode: 1, stdout: "Cycles compiled no kernel, so it rendered on the processor" });
  });

  it("renders with Cycles' whole kernels as the manual says, and keeps them for the next time", async () => {
    // That value turns on the scene's limit on memory, which spares the emulator idle threads.
    const render = () =>
      run("emulated", [], "blender", "-b", "a b.blend", "--debug-value", "256", "-o", "//card-#", "-f", "1");
    const first = await render();
    expect(first.stdout, first.stderr).toMatch(/Cycles renders on AMD Radeon RX 580/);
    expect((await compare("card-1.png")).stdout).toMatch(matches);
    const second = await render();
    expect(second.exitCode).toBe(0);
    expect(second.stdout).not.toMatch(/compiling OpenCL program/);
  });
});

it.each([
  ["rx580", "mesa"],
  ["rx580", "rocm-polaris"],
  ["vega56", "rocm"],
])("passes on an emulated %s under %s", async (gpu, stack) => {
  const { json } = await gpuenvJson([
    "verify",
    "--gpu",
    gpu,
    "--stack",
    stack,
    "--with",
    "blender",
    "--on",
    "emulated",
  ]);
  const check = json.checks.find(({ name }) => name === "blender");
  expect(check, check?.log).toMatchObject({ status: "pass", detail: expect.stringMatching(matches) });
});
