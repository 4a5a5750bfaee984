import { expect, it } from "vitest";
import { itChecks } from "../support/app-checks.ts";
import { gpuenv } from "../support/gpuenv.ts";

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
  const script = `mkdir /tmp/bin && PATH=/tmp/bin:$PATH
    printf '%s\\n' '#!/bin/sh' 'exec /opt/venv/bin/cyllama "$@" --backend vae=cpu' >/tmp/bin/cyllama
    chmod +x /tmp/bin/cyllama
    python3 /usr/local/lib/gpuenv/stable-diffusion.cpp/check.py compile`;
  const flags = ["--gpu", "rx580", "--with", "stable-diffusion.cpp", "--on", "simulated"];
  const { exitCode, stdout } = await gpuenv(["run", ...flags, "--", "sh", "-ec", script]);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/ran its taesd model on the processor$/)]);
});
