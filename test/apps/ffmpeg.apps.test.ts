import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { itChecks } from "../support/app-checks.ts";
import { gpuenv, temporaryFolder } from "../support/gpuenv.ts";

const verdicts = {
  passes: /match the processor's/,
  zeros: /differs from the processor's/,
  fallback: /finds no \w+ device|and not .*RX 580/,
};

describe("with OpenCL and Vulkan", () =>
  itChecks("ffmpeg", { checks: { "ffmpeg-opencl": verdicts, "ffmpeg-vulkan": verdicts } }));

describe("under ROCm", () => itChecks("ffmpeg", { stack: "rocm-5", checks: { "ffmpeg-opencl": verdicts } }));

// No stand-in has a video engine, so scripts answer for vainfo and for ffmpeg's decoding on the card.
describe("the check of VA-API, told that it is on hardware", () => {
  const decoder = "echo VAProfileH264Main : VAEntrypointVLD";

  it.each([
    ["right frames", decoder, "cp processor.yuv card.yuv", 0, /equal the processor's/],
    ["zeros", decoder, "tr -c '\\0' '\\0' <processor.yuv >card.yuv", 1, /differ from the processor's/],
    ["a decoder that ffmpeg cannot use", decoder, '/usr/bin/ffmpeg "$@"', 1, /did not decode/],
    ["a card with no decoder", "echo VAProfileNone", "false", 77, /no H.264 decoder/],
    ["a driver that does not start", "false", "false", 77, /does not start/],
  ])("judges %s", async (_, vainfo, decode, status, verdict) => {
    const cwd = temporaryFolder();
    const ffmpeg = `case "$*" in *-hwaccel*) ${decode} ;; *) /usr/bin/ffmpeg "$@" ;; esac`;
    for (const [name, script] of Object.entries({ vainfo, ffmpeg }))
      writeFileSync(join(cwd, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const check = "PATH=$PWD:$PATH GPUENV_LEVEL=hardware sh /usr/local/lib/gpuenv/ffmpeg/vaapi.sh";
    const run = await gpuenv(["run", "--gpu", "rx580", "--with", "ffmpeg", "--on", "cpu", "--", "sh", "-c", check], {
      cwd,
    });
    expect([run.exitCode, run.stdout.split("\n").at(-1)]).toEqual([status, expect.stringMatching(verdict)]);
  });
});
