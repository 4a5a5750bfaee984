import { join } from "node:path";
import { expect, test } from "vitest";
import { nixPath } from "../../../src/generate/nix/nix-syntax.ts";
import { repository } from "../../support/gpuenv.ts";
import { nixpkgs, ownWarnings, system } from "./nixpkgs-tree.ts";
import { fixture, planOf } from "./real-nix.ts";

const fields = `toplevel warnings drivers icdScripts graphics smokeUnit smokeScript shellVariables patches programs
  tmpfiles pam service onlyClrIsRebuilt`;

const ownIcd = (stack, pattern) => ({
  drivers: [`gpuenv-${stack}-icd.out`],
  icdScripts: [expect.stringMatching(new RegExp(`^${pattern} .*-mesa-.*-opencl/etc/OpenCL/vendors`))],
});

test.each([
  ["rusticl", "gfx803", [], ownIcd("rusticl", "rusticl.icd"), { RUSTICL_ENABLE: "radeonsi" }],
  ["clover", "gfx803", [], ownIcd("clover", "mesa.icd"), {}],
  ["rocm", "gfx900", ["hip"], { drivers: ["clr.icd", "clr.out"] }, {}],
  ["rocm-5", "gfx803", [], { drivers: ["clr.icd"] }, { ROC_ENABLE_PRE_VEGA: "1" }],
  ["rocm-polaris", "gfx803", [], { drivers: ["clr.icd"], onlyClrIsRebuilt: true }, {}],
  ["vulkan", "gfx803", [], { drivers: [] }, {}],
  ["vulkan-25", "gfx803", [], { drivers: [] }, {}],
  ["mesa", "gfx803", [], ownIcd("rusticl", "rusticl.icd"), { RUSTICL_ENABLE: "radeonsi" }],
  ["mesa-25", "gfx803", [], ownIcd("rusticl", "rusticl.icd"), { RUSTICL_ENABLE: "radeonsi" }],
])("%s on %s evaluates in a whole system", async (stack, gpu, needs, expected, variables) => {
  const result = await system(
    planOf(gpu, stack, { needs }),
    "",
    fields,
    "stock = { clr = pkgs.rocmPackages.clr.version; };",
  );
  expect(result.toplevel).toMatch(/-nixos-system-.*\.drv$/);
  expect(result).toMatchObject({ ...expected, graphics: true, smokeUnit: null, shellVariables: variables });
  expect(result.patches.includes("rocm-polaris.patch")).toBe(stack === "rocm-polaris");
  expect(result.programs).toContainEqual(
    expect.stringMatching(`^gpuenv-smoke-${gpu}-${stack.replace(/mesa.*/, "rusticl-gfx803-vulkan")}`),
  );
  expect(result.smokeScript).toContain(`--set-default GPUENV_GFX ${gpu}`);
  expect(result.smokeScript.includes("GPUENV_SMOKE_HIP")).toBe(needs.length > 0);
  expect(result.tmpfiles.some((rule) => rule.startsWith("L+ /opt/rocm"))).toBe(needs.length > 0);
  expect(result.shellVariables).not.toHaveProperty("AMD_OCL_BUILD_OPTIONS_APPEND");
  for (const [name, value] of Object.entries(variables)) {
    expect(result.pam).toContain(`${name}   DEFAULT="${value}"`);
    expect(result.service).toContain(`DefaultEnvironment="${name}=${value}"`);
  }
  // The one tree stands in for the pins, and the module sees that its drivers are too new. Nothing else may warn.
  const pinned =
    ["clover", "rocm-5"].includes(stack) || (stack === "rocm-polaris" && !result.stock.clr.startsWith("6."));
  expect(result.warnings).toEqual(pinned ? [expect.stringContaining("in place of the pin")] : []);
  expect(result.stderr.match(/warning:/g) ?? []).toHaveLength(result.warnings.length);
});

const stacks = ["rusticl", "clover", "rocm-polaris", "rocm-5", "vulkan", "vulkan-25"].map((stack) => ["rx580", stack]);

test.each([...stacks, ["rxvega56", "rocm"]])(
  "%s with %s evaluates in a lived-in configuration",
  async (card, stack) => {
    const settings = `imports = [ ${fixture("lived-in.nix")} ];
    hardware.gpuenv = { stacks = [ "${stack}" ]; hip = ${stack.startsWith("rocm")}; smoke.atBoot = true; };`;
    const { toplevel, warnings } = await system(card, settings, "toplevel warnings");
    expect(toplevel).toMatch(/-nixos-system-.*\.drv$/);
    for (const warning of ownWarnings(warnings))
      expect(warning).toMatch(/Remove it in .*lived-in.nix|services.boinc needs/);
  },
);

test.each([
  [["rx580"], 'stacks = [ "rocm-polaris" "vulkan" ]; hip = true;', true],
  [["hd7970", "rx6700xt"], 'withApps = [ "llama.cpp" ];', false],
])("%s evaluates on a workstation", async (cards, choices, isLeftover) => {
  const settings = `imports = [ ${fixture("workstation.nix")} ]; hardware.gpuenv = { ${choices} };`;
  const { toplevel, warnings, shellVariables } = await system(cards, settings, "toplevel warnings shellVariables");
  expect([toplevel, shellVariables.RUSTICL_ENABLE]).toEqual([expect.stringMatching(/\.drv$/), "radeonsi,llvmpipe"]);
  expect(/Remove it in .*workstation.nix/.test(warnings.join())).toBe(isLeftover);
  for (const warning of ownWarnings(warnings)) {
    expect(warning).toMatch(/Remove it in .*workstation.nix|OCL_ICD_VENDORS sends|`hardware.opengl.* renamed/);
  }
});

test("a folder of gpuenv 0.1.0 still evaluates, and its options mean the same in a new one", async () => {
  const options = `hardware.gpuenv = {
    pinnedNixpkgs = ${nixpkgs};
    variables = { MINE = "1"; GONE = null; };
    kernelParams = [ "amdgpu.mine=1" ];
    apps = [ pkgs.hello ];
    smoke = { enable = false; atBoot = true; package = pkgs.writeShellScriptBin "my-smoke" ""; };
  };`;
  const same = "shellVariables kernelParams drivers driverVersion programs pam";
  const more = "inherit (config.systemd.services.gpuenv-smoke.serviceConfig) ExecStart;";
  const folder = nixPath(join(repository, "test/formats/v1/nix-folder"));
  const { toplevel, ...old } = await system([], `imports = [ ${folder} ]; ${options}`, `toplevel ${same}`, more);
  const fresh = await system(planOf("gfx803", "rocm-polaris", { needs: ["hip"] }), options, same, more);
  expect(toplevel).toMatch(/\.drv$/);
  const sorted = (result) => ({ ...result, programs: result.programs.toSorted(), stderr: "" });
  expect(sorted(fresh)).toEqual(sorted(old));
  expect(fresh).toMatchObject({ shellVariables: { MINE: "1" }, ExecStart: expect.stringContaining("my-smoke") });
});
