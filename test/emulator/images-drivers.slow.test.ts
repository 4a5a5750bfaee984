// Images as the real drivers lay them out and describe them, held to the OpenCL specification's formulas.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { compile, emulate, folder } from "./emulate.ts";

const kernels = join(import.meta.dirname, "programs/images.cl");
let program;
beforeAll(async () => {
  program = await compile("programs/images.c", "-Wno-psabi", "-lOpenCL", "-lm");
  copyFileSync(kernels, join(folder, "images.cl"));
});

test.for([
  ["gfx803", "rusticl"],
  // ROCm aborts when it creates a 1D image for gfx8: it asks its layout library for one with a height of 0.
  ["gfx803", "rocm-5", "no-1d"],
  ["gfx900", "rusticl"],
  ["gfx900", "rocm"],
  ["gfx1010", "rocm"],
  ["gfx1100", "rusticl"],
  ["gfx1201", "rocm"],
])("%s under %s loads, stores and samples every shape and format", async ([gpu, stack, ...words]) => {
  const { stdout, stderr } = await emulate(gpu, stack, [program, "images.cl", ...words]);
  expect(stdout, stderr).toMatch(/^\d+ images, \d+ kernels, 0 wrong$/);
  expect(parseInt(stdout, 10)).toBeGreaterThan(80);
});

test("a sampler that is a tenth of a texel off shows", async () => {
  const shifted = readFileSync(kernels, "utf8").replace("as_float4(colors[INDEX]).part", "$& + 0.1f");
  writeFileSync(join(folder, "shifted.cl"), shifted);
  const { stdout } = await emulate("gfx900", "rocm", [program, "shifted.cl"]);
  expect(stdout).toMatch(/^wrong: linear sample, addressing 0x1131, in texels, of 2d RGBA UNORM_INT8/m);
  expect(stdout).not.toMatch(/^wrong: (load|store)/m);
});

async function sampleLevels(gpu, shape, levels) {
  const macros = shape === "layers" ? ["-DSAMPLER=sampler2DArray", "-DLAYERS"] : ["-DSAMPLER=sampler3D"];
  const shader = join(import.meta.dirname, "programs/sample-levels.comp");
  await execa("glslangValidator", ["-V", ...macros, shader, "-o", "shader.spv"], { cwd: folder });
  return emulate(gpu, "vulkan", [await compile("programs/vulkan-images.c", "-lvulkan"), "shader.spv", shape, levels]);
}

test.each([
  ["gfx803", "volume", "1", 18000],
  ["gfx900", "layers", "3", 23556],
  ["gfx1030", "volume", "3", 20514],
  ["gfx1201", "volume", "3", 20514],
])("Vulkan on %s copies and samples an image (%s, levels: %s)", async (gpu, shape, levels, texels) => {
  const { stdout, stderr } = await sampleLevels(gpu, shape, levels);
  expect(stdout, stderr).toBe(`${texels} texels, 0 wrong`);
});

test("gfx8's smaller levels are a gap, and no wrong result", async () => {
  const { exitCode, stderr } = await sampleLevels("gfx803", "layers", "3");
  expect(stderr).toMatch(/unsupported: an image with several levels, in image_load_mip/);
  expect(exitCode).toBe(86);
});
