// What programs ask of a driver beyond one kernel at a time.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { compile, emulate, folder } from "./emulate.ts";

const program = (name) => join(import.meta.dirname, "programs", name);

test.each([
  ["gfx803", "rusticl"],
  ["gfx803", "rocm-5"],
  ["gfx1100", "rocm-5"],
])("OpenCL on %s under %s: printf, private memory, two queues, all memory, and a fault", async (gpu, stack) => {
  const scenarios = ["print", "private", "queues", "fill", "stray"];
  const result = await emulate(gpu, stack, [await compile("programs/opencl-queues.c", "-lOpenCL"), ...scenarios]);
  expect(result.stdout.split("\n")).toEqual([
    "item 42 of greet",
    "1024 of 1024 chases are right",
    "the sum is 5050",
    "15 of 15 buffers of 512 MiB are right",
  ]);
  expect(result.stderr).toMatch(/^gpuenv-emulator: fault: a write .*write_far_away/m);
  expect(result.exitCode).toBe(87);
});

const families = { graphics: "0", compute: "1" };

test.each([
  ["gfx803", "graphics"],
  ["gfx803", "compute"],
  ["gfx900", "compute"],
  ["gfx1030", "graphics"],
  ["gfx1100", "compute"],
  ["gfx1201", "graphics"],
])("Vulkan on %s's %s queue: dispatches, transfers, and waits that come before their signals", async (gpu, family) => {
  await execa("glslangValidator", ["-V", program("count-items.comp"), "-o", "shader.spv"], { cwd: folder });
  const command = [await compile("programs/vulkan-queues.c", "-lvulkan"), families[family], "shader.spv"];
  const result = await emulate(gpu, "vulkan", command);
  expect(result.stdout.split("\n"), result.stderr).toEqual([
    "indirect: 1920",
    "from a base: 256",
    "many: 320000",
    "filled and copied 9 words: 18",
    "filled and copied 30000 words: 60000",
    "before the event: waiting, 0",
    "after the event: 128",
    "before the signal: waiting, 0",
    "after the signal: 64",
    "the timeline: 2",
    "timed: 192",
    "time passes",
  ]);
  expect(result.exitCode).toBe(0);
});

test.each([
  ["gfx803", "rocm-polaris"],
  ["gfx900", "rocm"],
])("HIP on %s: streams, recursion, printf, all memory, and none of the host's", async (gpu, stack) => {
  copyFileSync(program("hip-queues.hip"), join(folder, "hip-queues.hip"));
  const script = "hipcc -O2 hip-queues.hip -o hip-queues && ./hip-queues";
  const result = await emulate(gpu, stack, ["sh", "-c", script], { flags: ["--need", "hip"] });
  expect(result.stdout.split("\n"), result.stderr).toEqual([
    "streams: 123456789",
    "released: 7",
    "recursion: 88",
    "thread 42 says hello",
    "filled: 1 2 3 4 5 6 7",
  ]);
  expect(result.stderr).toMatch(/^gpuenv-emulator: fault: a write .*write_to_the_host/m);
  expect(result.exitCode).toBe(87);
});
