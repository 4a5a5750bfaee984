import { describe, expect, it } from "vitest";
import { itChecks } from "../support/app-checks.ts";
import { gpuenv } from "../support/gpuenv.ts";
import { speechModel } from "./real-models.ts";
import { withOptions } from "./with-options.ts";

describe.each([
  ["vulkan", "Vulkan", "Vulkan0"],
  ["rocm-polaris", "HIP", "ROCm0"],
])("on %s", (stack, api, backend) => {
  itChecks("whisper.cpp", {
    stack,
    offline: true,
    checks: {
      "whisper.cpp": {
        passes: new RegExp(`through ${api}; 14 tokens match the CPU's`),
        zeros: /transcript .*differs from the CPU's/,
        fallback: new RegExp(`lists no ${api} device`),
      },
    },
  });

  it("the check fails where it computes on the processor beside a listed card", async () => {
    const { exitCode, stdout } = await gpuenv([
      ...["run", "--gpu", "rx580", "--stack", stack, "--with", "whisper.cpp", "--on", "simulated"],
      ...withOptions("/usr/bin/whisper-cli", "--no-gpu"),
      ...["--", "sh", "/usr/local/lib/gpuenv/whisper.cpp/check.sh", "compare"],
    ]);
    expect([exitCode, stdout]).toEqual([1, "whisper.cpp fell back to the processor"]);
  });

  it("transcribes speech with whisper-tiny on the emulated card", async () => {
    // The emulator need only listen to the first ten seconds of the model's thirty.
    const script = `cd "$(mktemp -d)"
      espeak-ng -v en-us -s 140 -w speech.wav 'Hello, how are you today?'
      whisper-cli -m /model.bin --audio-ctx 512 --beam-size 1 --no-fallback --no-timestamps speech.wav`;
    const { stdout, stderr } = await gpuenv([
      ...["run", "--gpu", "rx580", "--stack", stack, "--with", "whisper.cpp", "--package", "espeak-ng"],
      ...["--on", "emulated", "--volume", `${await speechModel()}:/model.bin:ro`, "--", "sh", "-ec", script],
    ]);
    expect(stderr).toContain(`using ${backend} backend`);
    expect(stdout, stderr).toMatch(/hello,? how are you today/i);
  });
});
