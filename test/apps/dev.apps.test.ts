import { describe } from "vitest";
import { itChecks } from "../support/app-checks.ts";

const verdicts = {
  passes: /1024 results are right/,
  zeros: /results are wrong: 1023 of 1024/,
  fallback: /and then .* gave|and not /,
};

describe("on rusticl", () => itChecks("dev", { checks: { "dev-opencl": verdicts } }));
describe("on Vulkan", () => itChecks("dev", { stack: "vulkan", checks: { "dev-vulkan": verdicts } }));
describe("on ROCm", () =>
  itChecks("dev", { stack: "rocm-polaris", checks: { "dev-opencl": verdicts, "dev-hip": verdicts } }));
