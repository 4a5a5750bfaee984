import { describe } from "vitest";
import { itChecks } from "../support/app-checks.ts";

const verdicts = {
  passes: /match the processor's/,
  zeros: /differs from the processor's/,
  fallback: /finds no \w+ device|and not .*RX 580/,
};

describe("with OpenCL and Vulkan", () =>
  itChecks("ffmpeg", { checks: { "ffmpeg-opencl": verdicts, "ffmpeg-vulkan": verdicts } }));

describe("under ROCm", () => itChecks("ffmpeg", { stack: "rocm-5", checks: { "ffmpeg-opencl": verdicts } }));
