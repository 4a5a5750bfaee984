import { expect, test } from "vitest";
import { evaluateWithNixpkgs, ownWarnings, rootFlake, sharedPkgs, system } from "./nixpkgs-tree.ts";

const targetsOf = (name) => `lib.findFirst (lib.hasInfix "GPU_TARGETS") null pkgs.rocmPackages.${name}.cmakeFlags`;

test("the option builds the libraries for all cards, on the module's own driver, patched once", async () => {
  const settings = `hardware.gpuenv = { rocmOverlay = true; cards.gfx803.stacks = [ "rocm-polaris" ]; };`;
  const more = `rocblas = ${targetsOf("rocblas")};
    isOurs = pkgs.rocmPackages.clr == config.hardware.gpuenv.package;
    derivation = pkgs.rocmPackages.rocblas.drvPath;`;
  const result = await system(["rx580", "rxvega56"], settings, "patches failures warnings drivers", more);
  expect(result).toMatchObject({
    isOurs: true,
    patches: ["rocm-polaris.patch"],
    failures: [],
    drivers: ["clr.icd", "clr.out"],
  });
  expect([result.rocblas, ownWarnings(result.warnings)]).toEqual([expect.stringMatching(/=gfx803;gfx900$/), []]);
  expect(result.stderr).toContain("rocblas: built for gfx803, some of its kernels give wrong products");
});

test("the flake's overlay builds for the target that the card runs as, and leaves clr to the binary cache", async () => {
  const { value } = await evaluateWithNixpkgs(`let
    stock = ${sharedPkgs};
    pkgs = stock.extend ${rootFlake}.overlays.gfx1031;
    inherit (pkgs) lib;
  in [ (${targetsOf("rocblas")}) (pkgs.rocmPackages.clr == stock.rocmPackages.clr) ]`);
  expect(value).toEqual([expect.stringMatching(/=gfx1030$/), true]);
});

test("with no ROCm stack, or a nixpkgs too old, it says so", async () => {
  const settings = "hardware.gpuenv.rocmOverlay = true;";
  const { failures } = await system("rx580", settings, "failures");
  expect(failures).toEqual([expect.stringContaining("rocmOverlay needs a ROCm stack")]);
  const old = `nixpkgs.overlays = [ (_: prev: { rocmPackages = { inherit (prev.rocmPackages) clr; }; }) ];`;
  await expect(system("rxvega56", settings + old, "drivers")).rejects.toThrow("came with NixOS 25.05");
});
