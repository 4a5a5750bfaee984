import { expect, it } from "vitest";
import { itChecks } from "../support/app-checks.ts";
import { gpuenv } from "../support/gpuenv.ts";

itChecks("tinygrad", {
  checks: {
    tinygrad: {
      passes: /steps match NumPy/,
      zeros: /losses: off by 1.0e\+00/,
      fallback: /OpenCL Error|and not .*RX 580/,
    },
  },
});

const check = (...variables) =>
  gpuenv([
    ...["run", "--gpu", "rx580", "--with", "tinygrad", "--on", "emulated"],
    ...variables.flatMap((pair) => ["--env", pair]),
    ...["--", "python3", "/usr/local/lib/gpuenv/tinygrad/check.py", "compare"],
  ]);

it("fails on a back end of tinygrad's that computes on the processor", async () => {
  expect(await check("DEV=PYTHON")).toMatchObject({
    exitCode: 1,
    stdout: "tinygrad chose its PYTHON back end, and not OpenCL",
  });
});

it("trains for a user with no writable home", async () => {
  expect(await check("HOME=/nowhere")).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/match NumPy/) });
});
