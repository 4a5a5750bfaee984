import { expect, test } from "vitest";
import { nixPath } from "../../../src/generate/nix/nix-syntax.ts";
import { evaluateWithNixpkgs, nixpkgs, rootFlakeOn, sharedPkgs } from "./nixpkgs-tree.ts";
import { generated, planOf } from "./real-nix.ts";

const icdOf = (name) => ({ OCL_ICD_VENDORS: expect.stringMatching(`-${name}-icd/etc/OpenCL/vendors/$`) });
const clr = icdOf("clr-[\\d.]+");

test.each([
  ["rusticl", "gfx803", [], { ...icdOf("gpuenv-rusticl"), RUSTICL_ENABLE: "radeonsi" }],
  ["clover", "gfx803", [], icdOf("gpuenv-clover")],
  ["rocm", "gfx900", ["hip"], { ...clr, ROCM_PATH: expect.stringMatching(/-gpuenv-rocm$/) }],
  ["rocm-5", "gfx803", [], { ...clr, ROC_ENABLE_PRE_VEGA: "1" }],
  ["rocm-polaris", "gfx803", [], clr],
  ["vulkan", "gfx803", [], { VK_DRIVER_FILES: expect.stringMatching(/-gpuenv-vulkan-icd\/share\/vulkan\/icd.d\/$/) }],
])("the flake for %s on %s evaluates", async (stack, gpu, needs, variables) => {
  const folder = await generated(planOf(gpu, stack, { needs }));
  const { value } = await evaluateWithNixpkgs(`let
    pkgs = ${sharedPkgs};
    flake = (import ${nixPath(`${folder}/flake.nix`)}).outputs {
      nixpkgs = { outPath = ${nixpkgs}; legacyPackages.x86_64-linux = pkgs; };
    };
    inherit (flake.packages.x86_64-linux) smoke image default;
    shell = flake.devShells.x86_64-linux.default;
  in {
    derivations = map (package: package.drvPath) [ smoke default image shell ];
    module = toString flake.nixosModules.default;
    shell = pkgs.lib.filterAttrs (_: builtins.isString) shell.drvAttrs;
    programs = map (package: package.name) shell.nativeBuildInputs;
    checks = let own = flake.checks.x86_64-linux; in { smoke = own.smoke.drvPath; module = own.module.text; };
    smokeScript = smoke.installPhase;
    stockIcd = pkgs.rocmPackages.clr.icd.outPath;
  }`);
  const smoke = `gpuenv-smoke-${gpu}-${stack}`;
  expect(value.derivations).toEqual(
    [smoke, smoke, "gpuenv-nix.tar.gz", "nix-shell"].map((name) => expect.stringMatching(`-${name}.drv$`)),
  );
  expect(value).toMatchObject({ module: `${folder}/default.nix`, shell: variables });
  expect(value.programs).toContain(smoke);
  for (const name of Object.keys(variables)) expect(value.smokeScript).toMatch(new RegExp(`--set(-default)? ${name} `));
  expect(value.checks).toEqual({
    smoke: expect.stringMatching(/\.drv$/),
    module: expect.stringMatching(/-nixos-system-.*\.drv$/),
  });
  if (stack === "rocm-polaris") expect(value.shell.OCL_ICD_VENDORS).not.toContain(value.stockIcd);
});

test("the repository's own package and checks evaluate", async () => {
  const { value, stderr } = await evaluateWithNixpkgs(`let flake = ${rootFlakeOn(sharedPkgs)}; in
    builtins.mapAttrs (_: each: each.drvPath) (flake.checks.x86_64-linux // { inherit (flake.packages.x86_64-linux) default; })`);
  expect([value.default, stderr]).toEqual([expect.stringMatching(/-gpuenv-[\d.]+\.drv$/), ""]);
  expect(Object.keys(value)).toEqual(["default", "gpuenv", "module-gfx1030", "module-gfx803", "smoke-gfx803"]);
});
