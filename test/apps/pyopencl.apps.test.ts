import { itChecks } from "../support/app-checks.ts";

itChecks("pyopencl", {
  checks: {
    pyopencl: { passes: /match NumPy/, zeros: /differs from NumPy's/, fallback: /no .*device|and not .*RX 580/ },
  },
});
