import { describe, expect, it } from "vitest";
import { emulate } from "../emulator/emulate.ts";
import { buildContainerfile, debianBase } from "../generate/container/debian-base.ts";
import { generated } from "../generate/generated-folder.ts";
import { itChecks } from "../support/app-checks.ts";
import { startEngine } from "../support/engines.ts";
import { gpuenv, gpuenvJson } from "../support/gpuenv.ts";

const check = (gpu, stack, mode, env = {}) =>
  emulate(gpu, stack, ["sh", "/usr/local/lib/gpuenv/rocblas/check.sh", mode], { flags: ["--with", "rocblas"], env });

const failures = { zeros: /^(\d+) of \1 products are wrong/, fallback: /hipGetDeviceProperties\w* failed/ };
const checks = {
  rocblas: { passes: /^128 products are exact/, ...failures },
  "rocblas-mixed": { passes: /^140 products are exact/, ...failures },
};

describe.each([
  ["gfx803", "rocm-polaris"],
  ["gfx803", "rocm-5"],
  ["gfx900", "rocm"],
])("on %s under %s", (gpu, stack) => itChecks("rocblas", { gpu, stack, checks }));

it("gives exact products from every kernel that gfx803 may choose, and none of them splits its sums", async () => {
  const { stdout, stderr } = await check("gfx803", "rocm-polaris", "kernels", { GPUENV_EMULATOR_TRACE: "1" });
  expect(stdout).toMatch(/^\d{3} products are exact$/);
  expect(new Set(stderr.match(/_GSU\d+/g))).toEqual(new Set(["_GSU1"]));
});

it("costs under 650 MB for one card", async () => {
  const { json } = await gpuenvJson(["build", "--gpu", "vega56", "--stack", "rocm", "--package", "librocblas4"]);
  expect(json.image.size).toBeLessThan(650e6);
});

it("has the same cut and mended files in a generated Containerfile's image", async () => {
  const flags = ["--gpu", "rx580", "--stack", "rusticl", "--package", "librocblas0"];
  const script = "cd /usr/lib/x86_64-linux-gnu; sha256sum librocblas.so.0 rocblas/*/library/*; apt-mark showhold";
  const own = await gpuenv(["run", ...flags, "--", "sh", "-ec", script]);
  expect(own.stdout, own.stderr).toMatch(/TensileLibrary_gfx803\.co.*^librocblas0$/ms);
  expect(own.stdout).not.toContain("gfx900");

  const engine = await startEngine("docker");
  try {
    const { folder } = await generated("containerfile", flags);
    const image = "localhost/built:rocblas";
    const built = await buildContainerfile(engine, folder, image, { BASE_IMAGE: await debianBase(engine, "trixie") });
    expect(built.exitCode, built.all.slice(-3000)).toBe(0);
    const { stdout } = await engine.cli(["run", "--rm", "--network=none", image, "sh", "-ec", script]);
    expect(stdout).toBe(own.stdout);
  } finally {
    await engine.stop();
  }
});
