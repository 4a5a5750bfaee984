// Random kernels must give the same bits on llvmpipe and on an emulated card.
// GPUENV_TEST_SEED and GPUENV_TEST_KERNELS choose other kernels, and more of them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { gpuenv } from "../support/gpuenv.ts";
import { compile, emulate, folder } from "./emulate.ts";
import { randomKernels } from "./random-kernels.ts";

const firstSeed = Number(process.env.GPUENV_TEST_SEED ?? 1);
const count = Number(process.env.GPUENV_TEST_KERNELS ?? 10);
const source = randomKernels(Array.from({ length: count }, (_, index) => firstSeed + index));

let runner;
function commandFor(name, kernels, kernelCount) {
  writeFileSync(join(folder, name), kernels);
  return [runner, name, String(kernelCount)];
}

function linesOf(result) {
  expect(result.exitCode, result.stdout + result.stderr).toBe(0);
  return result.stdout.split("\n");
}

const onProcessor = async (command) =>
  linesOf(
    await gpuenv(["run", "--gpu", "gfx803", "--stack", "rusticl", "--on", "cpu", "--", ...command], { cwd: folder }),
  );

let expected;
beforeAll(async () => {
  runner = await compile("programs/run-kernels.c", "-lOpenCL");
  expected = await onProcessor(commandFor("random.cl", source, count));
});

test("the kernels' results all differ", () => {
  expect(new Set(expected.map((line) => line.replace(/^\S+/, ""))).size).toBe(count);
});

test.each([
  ["gfx803", "rusticl"],
  // Not rocm-5: its LLVM 17 divides "(ulong)an_int / 7" as if it had 24 bits, and the emulator shows that.
  ["gfx803", "rocm-polaris"],
  ["gfx900", "rusticl"],
  ["gfx90a", "rocm"],
  ["gfx1010", "rocm"],
  ["gfx1030", "rusticl"],
  ["gfx1100", "rusticl"],
  ["gfx1201", "rocm"],
])("%s under %s gives llvmpipe's bits", async (gpu, stack) => {
  expect(linesOf(await emulate(gpu, stack, commandFor("random.cl", source, count)))).toEqual(expected);
});

test.each(["gfx803", "gfx1100"])("%s gives llvmpipe's bits with LLVM in place of ACO", async (gpu) => {
  const command = commandFor("random.cl", source, count);
  expect(linesOf(await emulate(gpu, "rusticl", command, { env: { AMD_DEBUG: "usellvm" } }))).toEqual(expected);
});

test("one changed operator shows", async () => {
  const changed = randomKernels([firstSeed]).replace("own[i] = l0 * i + l1", "own[i] = l0 * i - l1");
  const [line] = linesOf(await emulate("gfx803", "rusticl", commandFor("changed.cl", changed, 1)));
  expect(line).toMatch(/^kernel_0 /);
  expect(line).not.toBe(expected[0]);
});

test("no update is lost when four threads fight over the same words", async () => {
  const kernel = `kernel void kernel_0(global uint *in, volatile global uint *out) {
    for (uint turn = 0; turn < 20000; turn++) {
      atomic_add(out + turn % 2, in[get_global_id(0)] + turn);
      if (turn % 256 == 0)
        for (uint old = out[2], seen; (seen = atomic_cmpxchg(out + 2, old, old + 3)) != old;) old = seen;
    }
  }`;
  const command = commandFor("fight.cl", kernel, 1);
  const emulated = await emulate("gfx900", "rusticl", command, { env: { GPUENV_EMULATOR_THREADS: "4" } });
  expect(linesOf(emulated)).toEqual(await onProcessor(command));
});
