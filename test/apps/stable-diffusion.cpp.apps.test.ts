import { expect, it } from "vitest";
import { itChecks } from "../support/app-checks.ts";
import { gpuenv } from "../support/gpuenv.ts";
import { withOptions } from "./with-options.ts";

itChecks("stable-diffusion.cpp", {
  offline: true,
  checks: {
    "stable-diffusion.cpp": {
      passes: /through Vulkan; it matches the CPU's/,
      zeros: /picture differs from the CPU's/,
      fallback: /lists no Vulkan device/,
    },
  },
});

it("the check fails where one model runs on the processor beside a listed card", async () => {
  const { exitCode, stdout } = await gpuenv([
    ...["run", "--gpu", "rx580", "--with", "stable-diffusion.cpp", "--on", "simulated"],
    ...withOptions("/opt/venv/bin/cyllama", "--backend vae=cpu"),
    ...["--", "python3", "/usr/local/lib/gpuenv/stable-diffusion.cpp/check.py", "compare"],
  ]);
  expect([exitCode, stdout]).toEqual([1, "stable-diffusion.cpp ran its taesd model on the processor"]);
});
