import { defineConfig } from "vitest/config";

// No test may reach the snapshot archive or a public mirror of the built-in list.
const env = { GPUENV_SNAPSHOT: "off", GPUENV_MIRROR_LIST: "off" };
const shared = { env, testTimeout: 240_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/build-command.ts",
    maxWorkers: 2,
    projects: [
      // Needs Node.js and a Debian mirror, nothing else.
      {
        test: {
          ...shared,
          name: "quick",
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.{slow,nixpkgs,apps}.test.ts"],
        },
      },
      // Needs what .ci/run installs.
      {
        test: {
          ...shared,
          name: "slow",
          include: ["test/**/*.slow.test.ts"],
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
      // The apps' real work, which takes too long for CI: see docs/apps.md.
      {
        test: {
          ...shared,
          name: "apps",
          include: ["test/**/*.apps.test.ts"],
          testTimeout: 3_600_000,
          hookTimeout: 3_600_000,
        },
      },
      // Needs a nixpkgs tree, which CI does not have: see docs/nixos.md.
      { test: { ...shared, name: "nixpkgs", include: ["test/**/*.nixpkgs.test.ts"], testTimeout: 900_000 } },
    ],
  },
});
