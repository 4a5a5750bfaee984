import { expect, test } from "vitest";
import { ownWarnings, system } from "./nixpkgs-tree.ts";

const enable = (name) => `services.${name}.enable = true;`;
// Earlier releases need a model, and later ones have renamed the option.
const model = `imports = [ ({ options, ... }: {
  services.llama-cpp = if options.services.llama-cpp ? settings then { } else { model = "/model.gguf"; };
}) ];`;

async function service(cards, name, settings = "", candidates = {}) {
  const builds = Object.entries(candidates).map(([label, attribute]) => `${label} = pkgs.${attribute};`);
  const more = `unit = config.systemd.units."${name}.service".text;
    build = lib.attrNames (lib.filterAttrs (_: each: each == config.services.${name}.package) { ${builds.join(" ")} });`;
  return system(cards, `${model} ${enable(name)} ${settings}`, "warnings", more);
}

const ollama = { vulkan: "ollama-vulkan", rocm: "ollama-rocm", cpu: "ollama-cpu" };
const llama = { vulkan: "llama-cpp-vulkan", rocm: "llama-cpp-rocm" };

test.each([
  ["rx580", "vulkan"],
  ["rxvega56", "vulkan"],
  ["rx7900xtx", "rocm"],
  [["rx580", "rx7900xtx"], "vulkan"],
])("Ollama on %s is the %s build", async (cards, build) => {
  const result = await service(cards, "ollama", "", ollama);
  expect(result).toMatchObject({ build: [build], warnings: [] });
  expect(result.unit.includes('"OLLAMA_VULKAN=1"')).toBe(build === "vulkan");
});

test("Ollama's ROCm build gets the card's override, and nothing else does", async () => {
  const { build, unit } = await service("rx6700xt", "ollama", "", ollama);
  expect([build, unit]).toEqual([["rocm"], expect.stringContaining('"HSA_OVERRIDE_GFX_VERSION=10.3.0"')]);
  expect((await system("rx6700xt", enable("ollama"), "service")).service).toBe("");
});

test("the configuration's own package and variables stay, with a warning where it cannot work", async () => {
  const settings = `services.ollama = { package = pkgs.ollama-rocm; environmentVariables.RUSTICL_ENABLE = "mine"; };`;
  const { build, unit, warnings } = await service("rx580", "ollama", settings, ollama);
  expect([build, unit]).toEqual([["rocm"], expect.stringContaining('"RUSTICL_ENABLE=mine"')]);
  expect(warnings).toEqual([expect.stringContaining("Remove that line to get ollama-vulkan")]);
});

test("a nixpkgs with no build for the card is a warning", async () => {
  const settings = `nixpkgs.overlays = [ (_: _: { ollama-vulkan = throw "removed"; }) ];`;
  expect((await service("rx580", "ollama", settings)).warnings).toEqual([
    expect.stringContaining("no build of ollama"),
  ]);
});

test("llama.cpp is on Vulkan, and on ROCm with /proc/cpuinfo where the card has no Vulkan", async () => {
  const [polaris, instinct] = [
    await service("rx580", "llama-cpp", "", llama),
    await service("gfx908", "llama-cpp", "", llama),
  ];
  expect([polaris.build, instinct.build]).toEqual([["vulkan"], ["rocm"]]);
  expect([polaris, instinct].map(({ unit }) => /ProcSubset=(.*)/.exec(unit)[1])).toEqual(["pid", "all"]);
});

test.each(["llama-cpp", "ollama", "boinc", "foldingathome"])("%s gets the card", async (name) => {
  const { unit, warnings } = await service("rx580", name, 'hardware.gpuenv.stacks = [ "rocm-5" ];');
  for (const line of [
    "SupplementaryGroups=render",
    "SupplementaryGroups=video",
    'Environment="ROC_ENABLE_PRE_VEGA=1"',
  ]) {
    expect(unit).toContain(`${line}\n`);
  }
  expect(unit).toMatch(/^After=.*modprobe@amdgpu.service/m);
  expect(unit).not.toContain("PrivateDevices=true");
  // Only Ollama's unit lists devices, and a list would shut another vendor's card out of the others.
  expect(/^DeviceAllow=char-kfd rw/m.test(unit)).toBe(name === "ollama");
  expect(ownWarnings(warnings)).toEqual([]);
});

test("BOINC gets the loader, and its devices where the configuration has closed them", async () => {
  const settings = `${enable("boinc")} systemd.services.boinc.serviceConfig.DevicePolicy = "closed";`;
  const more = `loaders = map lib.getName config.services.boinc.extraEnvPackages;
    inherit (config.systemd.services.boinc.serviceConfig) DeviceAllow;`;
  expect(await system("rx580", settings, "", more)).toMatchObject({
    loaders: ["ocl-icd"],
    DeviceAllow: ["char-drm rw", "char-kfd rw"],
  });
});

test("Folding@home under a stack with no fp64 is a warning", async () => {
  expect((await service("rx580", "foldingathome")).warnings).toEqual([expect.stringContaining("opencl-1.2 and fp64")]);
});

test("no unit appears for a service that is off, and configureServices leaves one alone", async () => {
  const { names } = await system("rx580", "", "", "names = lib.attrNames config.systemd.services;");
  expect(names.join()).not.toMatch(/ollama|llama-cpp|boinc|foldingathome/);
  const { unit, build } = await service("rx580", "ollama", "hardware.gpuenv.configureServices = false;", ollama);
  expect([build.includes("vulkan"), /modprobe|RUSTICL/.test(unit)]).toEqual([false, false]);
});
