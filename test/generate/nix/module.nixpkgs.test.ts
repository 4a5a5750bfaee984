import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { nixPath, nixString } from "../../../src/generate/nix/nix-syntax.ts";
import { temporaryFolder } from "../../support/gpuenv.ts";
import { startUserManager } from "../../support/user-manager.ts";
import { hostileSamples } from "../hostile-text.ts";
import { evaluateWithNixpkgs, nixpkgs, ownWarnings, sharedPkgs, system, systemOf } from "./nixpkgs-tree.ts";
import { fixture, folderWith, generated, planOf } from "./real-nix.ts";

test("a host with ROCm 6 has its own clr patched", async () => {
  const overlay = `nixpkgs.overlays = [ (_: prev: { rocmPackages = prev.rocmPackages.overrideScope (_: old: {
    clr = old.clr.overrideAttrs { version = "6.4.3"; __intentionallyOverridingVersion = true; };
  }); }) ];`;
  const result = await system(
    planOf("gfx803", "rocm-polaris", { needs: ["hip"] }),
    overlay,
    "driverVersion onlyClrIsRebuilt warnings patches",
  );
  expect(result).toMatchObject({ driverVersion: "6.4.3", onlyClrIsRebuilt: true, warnings: [] });
  expect(result.patches.at(-1)).toBe("rocm-polaris.patch");
});

test("NixOS 24.05's options are used where hardware.graphics is absent", async () => {
  const module = nixPath(await generated(planOf("gfx803", "rusticl")));
  const { value } = await evaluateWithNixpkgs(`let
    pkgs = ${sharedPkgs};
    config = import ${fixture("bare-modules.nix")} { inherit pkgs; modules = [ ${module} ]; };
  in {
    inherit (config) warnings;
    inherit (config.hardware.opengl) enable;
    drivers = map pkgs.lib.getName config.hardware.opengl.extraPackages;
    failures = builtins.filter (each: !each.assertion) config.assertions;
  }`);
  expect(value).toEqual({ enable: true, drivers: ["gpuenv-rusticl-icd"], failures: [], warnings: [] });
});

test.each([
  ["rusticl", "gfx803", 1],
  ["rocm-polaris", "gfx803", 1],
  ["rocm", "gfx900", 0],
  ["vulkan", "gfx803", 0],
])("hardware.amdgpu.opencl.enable beside %s on %s fails %i assertions", async (stack, gpu, count) => {
  const { failures } = await system(planOf(gpu, stack), "hardware.amdgpu.opencl.enable = true;", "failures");
  expect(failures).toEqual(Array(count).fill(expect.stringContaining("Set hardware.amdgpu.opencl.enable = false")));
});

test("a second OpenCL driver and a bad kernel are warnings", async () => {
  const plan = planOf("gfx803", "rocm-polaris");
  const settings = (version) => `hardware.graphics.extraPackages = [ pkgs.mesa.opencl ];
    boot.kernelPackages = pkgs.linuxPackagesFor (pkgs.linux.override { argsOverride.version = "${version}"; });`;
  const warningsOn = async (version) => (await system(plan, settings(version), "warnings")).warnings.join();
  expect(await warningsOn("6.12.20")).toMatch(/second OpenCL driver.*Linux 6\.12\.20 is known to be bad/s);
  expect(await warningsOn("6.12.21")).not.toContain("known to be bad");
});

test.each([
  ['environment.variables.OCL_ICD_VENDORS = "${pkgs.rocmPackages.clr.icd}/etc/OpenCL/vendors";', 1],
  ['environment.variables.OCL_ICD_VENDORS = "${pkgs.mesa.opencl}/etc/OpenCL/vendors";', 0],
  ['environment.sessionVariables.OCL_ICD_VENDORS = "/run/opengl-driver/etc/OpenCL/vendors";', 0],
  ['hardware.gpuenv.variables.OCL_ICD_VENDORS = "/mine";', 0],
])("%s draws %i warnings", async (settings, count) => {
  const { warnings } = await system("rx580", settings, "warnings");
  expect(warnings).toEqual(Array(count).fill(expect.stringContaining("and not to gpuenv's driver")));
});

test("the options can stand in the NixOS manual", async () => {
  const more = `manual = (pkgs.nixosOptionsDoc { options = options.hardware.gpuenv; }).optionsNix;`;
  const { manual } = await system("rx580", "", "", more);
  expect(manual).toHaveProperty(["hardware.gpuenv.cards.<name>.stacks"]);
  for (const { description } of Object.values(manual)) expect(description).toMatch(/\.\s*$/);
});

test("GCN 1 and 2 get their kernel parameters, and an override reaches the system", async () => {
  const paramsOf = async (gpu) => (await system(planOf(gpu, "rusticl"), "", "kernelParams")).kernelParams;
  expect(await paramsOf("gfx600")).toEqual(expect.arrayContaining(["radeon.si_support=0", "amdgpu.si_support=1"]));
  expect(await paramsOf("gfx701")).toEqual(expect.arrayContaining(["radeon.cik_support=0", "amdgpu.cik_support=1"]));
  const { shellVariables } = await system(planOf("gfx1031", "rocm", { needs: ["hip"] }), "", "shellVariables");
  expect(shellVariables.HSA_OVERRIDE_GFX_VERSION).toBe("10.3.0");
});

test("the options turn the unit on, change variables, and turn it all off", async () => {
  const plan = planOf("gfx803", "rusticl");
  const settings = `hardware.gpuenv = { smoke.atBoot = true; variables = { RUSTICL_ENABLE = null; PART = "5%"; }; };`;
  const on = await system(plan, settings, "smokeUnit service shellVariables");
  expect(on.smokeUnit).toMatch(/ExecStart=\S+\/bin\/gpuenv-smoke --require hardware/);
  expect(on.smokeUnit).toContain("RemainAfterExit=true");
  expect(on.service).toContain('DefaultEnvironment="PART=5%%"');
  expect(on.shellVariables).not.toHaveProperty("RUSTICL_ENABLE");
  const off = await system(plan, "hardware.gpuenv.enable = false;", "graphics programs");
  expect([off.graphics, off.programs.join().includes("gpuenv")]).toEqual([false, false]);
});

test("a real systemd gives any value to its services as it was", async () => {
  const values = hostileSamples(100);
  const definitions = values.map((value, index) => `V${index} = ${nixString(value)};`).join(" ");
  const settings = `hardware.gpuenv.variables = { ${definitions} };`;
  const { service } = await system(planOf("gfx803", "rusticl"), settings, "service");
  const seen = join(temporaryFolder(), "seen");
  const config = folderWith([
    { path: "systemd/user.conf.d/gpuenv.conf", bytes: service },
    {
      path: "systemd/user/env.service",
      bytes: `[Service]\nType=oneshot\nExecStart=env -0\nStandardOutput=file:${seen}`,
    },
  ]);
  await (await startUserManager(config))("start", "env");
  const expected = ["RUSTICL_ENABLE=radeonsi", ...values.map((value, index) => `V${index}=${value}`)];
  expect(readFileSync(seen, "utf8").split("\0")).toEqual(expect.arrayContaining(expected));
});

test("a login shell gets any value back as it was", async () => {
  const values = hostileSamples(100);
  const definitions = values.map((value, index) => `V${index} = ${nixString(value)};`).join(" ");
  const settings = `hardware.gpuenv.variables = { ${definitions} };`;
  const { shellScript } = await system(planOf("gfx803", "rusticl"), settings, "shellScript");
  const print = `printf '%s\\0' ${values.map((_, index) => `"$V${index}"`).join(" ")}`;
  const { stdout } = await execa("bash", { input: `${shellScript}\n${print}` });
  expect(stdout.split("\0").slice(0, -1)).toEqual(values);
});

test("the module changes no service of a plain system, and adds to its own systemd settings", async () => {
  const settings = `systemd.settings.Manager.DefaultEnvironment = "MINE=1";`;
  const more = `user = config.environment.etc."systemd/user.conf.d/gpuenv.conf".text;
    changed = let plain = ${await systemOf([], settings)}.config.systemd.units; in
      lib.filter (name: plain.\${name}.text != config.systemd.units.\${name}.text) (lib.attrNames plain);`;
  const { changed, service, user } = await system("rx580", settings, "service", more);
  // D-Bus reloads whenever a package is installed, and tmpfiles has the drivers' link to make.
  expect(changed.filter((name) => !/^(dbus|systemd-tmpfiles-resetup)/.test(name))).toEqual([]);
  expect([service, user]).toEqual(Array(2).fill('[Manager]\nDefaultEnvironment="RUSTICL_ENABLE=radeonsi"\n'));
});

test("rusticl and the Vulkan check follow hardware.graphics.package", async () => {
  const settings = (mesa) => `hardware.gpuenv.stacks = [ "rusticl" "vulkan" ]; hardware.graphics.package = ${mesa};`;
  const own = await system(
    "rx580",
    settings('pkgs.mesa.overrideAttrs { pname = "mesa-git"; }'),
    "icdScripts warnings smokeScript",
  );
  expect([own.icdScripts, own.warnings]).toEqual([[expect.stringMatching(/-mesa-git-.*-opencl\//)], []]);
  const stock = await system("rx580", settings("pkgs.mesa"), "smokeScript");
  const radv = ({ smokeScript }) => /--set VK_DRIVER_FILES (\S+)/.exec(smokeScript)[1];
  expect(radv(own)).not.toBe(radv(stock));
  const joined = await system(
    "rx580",
    settings('pkgs.symlinkJoin { name = "mine"; paths = [ ]; }'),
    "icdScripts warnings",
  );
  expect([joined.icdScripts, joined.warnings]).toEqual([
    [expect.stringMatching(/-mesa-[\d.]+-opencl\//)],
    [expect.stringContaining("mine, has no output named opencl")],
  ]);
});

test("with graphics off, the message is the module's own", async () => {
  const { failures } = await system("rx580", "hardware.graphics.enable = false;", "failures");
  expect(failures).toEqual([expect.stringContaining("needs hardware.graphics.enable")]);
});

test("the system keeps the pinned tree, where it uses one", async () => {
  const kept = async (stack) => {
    const settings = `hardware.gpuenv = { stacks = [ "${stack}" ]; pinnedNixpkgs = { outPath = ${nixpkgs}; narHash = ""; }; };`;
    // This tree is outside the store, so the option's value would be refused.
    const more = `kept = lib.elem ${nixpkgs} (lib.concatLists options.system.extraDependencies.definitions);`;
    return (await system("rx580", settings, "", more)).kept;
  };
  expect([await kept("clover"), await kept("rusticl")]).toEqual([true, false]);
});

test("the HIP program is built only with HIP, and for the target that the card runs as", async () => {
  const more = "targets = map (program: program.TARGET) config.hardware.gpuenv.smoke.package.hipPrograms;";
  const withHip = await system("rx6700xt", "hardware.gpuenv.hip = true;", "smokeScript", more);
  expect(withHip.targets).toEqual(["gfx1030"]);
  expect(withHip.smokeScript).toMatch(/GPUENV_FEATURES \S*,hip.*GPUENV_SMOKE_HIP \S*-gpuenv-smoke-hip-gfx1030\//);
  const without = await system("rx6700xt", "", "smokeScript", more);
  expect([without.targets, /hip/i.test(without.smokeScript.replace(/CHIPS|\/nix\/store\/\w+/g, ""))]).toEqual([
    [],
    false,
  ]);
});

test("a stack that the card lacks, and HIP with no ROCm, name the cause", async () => {
  await expect(system("rx580", 'hardware.gpuenv.stacks = [ "rocm" ];', "failures")).rejects.toThrow(
    /no stack named rocm for gfx803. It has .*rocm-polaris/,
  );
  const { failures, warnings } = await system("rx580", "hardware.gpuenv.hip = true;", "failures warnings");
  expect([failures, ownWarnings(warnings)]).toEqual([[expect.stringContaining("none of its stacks (rusticl)")], []]);
});
