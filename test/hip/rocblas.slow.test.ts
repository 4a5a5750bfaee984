import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { folderWith } from "../generate/generated-folder.ts";
import { gpuenv, repository } from "../support/gpuenv.ts";

const check = (env) =>
  gpuenv(
    [
      ...["run", "--gpu", "rx580", "--with", "rocblas", "--on", "emulated"],
      ...["--", "sh", "/usr/local/lib/gpuenv/rocblas/check.sh", "gemm"],
    ],
    { env },
  );

it("gives exact products on gfx803", async () => {
  const { stdout, stderr, exitCode } = await check({});
  expect([stdout, exitCode], stderr).toEqual(["128 products are exact", 0]);
  expect(stderr).toMatch(/warning: .*an owner reports further wrong/);
});

it("gives wrong ones without the mends, and the check says so", async () => {
  const profile = parse(readFileSync(join(repository, "profiles/libraries/rocm.yaml"), "utf8"));
  for (const library of profile.libraries) library.mends = [];
  const { stdout, stderr, exitCode } = await check({ GPUENV_PROFILES: folderWith({ "libraries/rocm.yaml": profile }) });
  expect([stdout, exitCode], stderr).toEqual([expect.stringMatching(/^18 of 128 products are wrong.* sgemm/), 1]);
});
