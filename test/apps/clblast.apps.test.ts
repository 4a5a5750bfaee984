import { describe } from "vitest";
import { itChecks } from "../support/app-checks.ts";

const failures = { zeros: /differs from the processor's/, fallback: /no OpenCL device|and not / };

describe.each([
  ["rusticl", /^34 products from sgemm and sgemv equal/],
  ["rocm-5", /^68 products .* double precision equal/],
])("on %s", (stack, passes) => itChecks("clblast", { stack, checks: { clblast: { passes, ...failures } } }));
