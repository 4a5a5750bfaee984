import { itChecks } from "../support/app-checks.ts";

itChecks("openmm", {
  checks: {
    openmm: {
      passes: /375 atoms match the reference platform/,
      zeros: /forces: off by 1.0e\+00/,
      fallback: /OpenMM stopped: .*(OpenCL|platform)|and not .*RX 580/,
    },
  },
});
