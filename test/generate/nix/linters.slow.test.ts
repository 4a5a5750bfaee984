import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { repository } from "../../support/gpuenv.ts";
import { folderWith, generated, planOf } from "./real-nix.ts";

const targets = [
  ...["flake.nix", "nix", "test/generate/nix"].map((path) => join(repository, path)),
  await generated(planOf("gfx803", "rusticl", { apps: ["pyopencl", "hashcat"] })),
  await generated(planOf("gfx803", "rocm-polaris", { needs: ["hip"] })),
];

test.each([
  ["deadnix", ["--fail"], "{ unused }: 1"],
  ["statix", ["check"], "a: { a = a; }"],
])("%s has no warning, though it can have one", async (linter, flags, flawed) => {
  const lint = (target) => execa(linter, [...flags, target], { reject: false, all: true });
  for (const target of targets) expect(await lint(target)).toMatchObject({ all: "", exitCode: 0 });
  expect((await lint(folderWith([{ path: "flawed.nix", bytes: flawed }]))).exitCode).toBe(1);
});
