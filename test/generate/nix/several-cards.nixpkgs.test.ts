import { expect, test } from "vitest";
import { ownWarnings, system } from "./nixpkgs-tree.ts";
import { planOf } from "./real-nix.ts";

const commandsIn = (script) =>
  [...script.matchAll(/makeWrapper \S+ \$out\/bin\/gpuenv-smoke-(\S+)/g)].map(([, name]) => name);
const polaris = (stack) => `hardware.gpuenv.cards.gfx803.stacks = [ "${stack}" ];`;

test("two generated folders share one system", async () => {
  const cards = [planOf("gfx701", "rusticl"), planOf("gfx1100", "rocm")];
  const result = await system(cards, "", "drivers failures warnings kernelParams smokeScript");
  expect(result).toMatchObject({ drivers: ["clr.icd", "gpuenv-rusticl-icd.out"], failures: [], warnings: [] });
  expect(result.kernelParams).toContain("amdgpu.cik_support=1");
  expect(commandsIn(result.smokeScript)).toEqual(["gfx1100-rocm", "gfx701-rusticl"]);
});

test("two names of one generation are one module, and two choices for it are refused", async () => {
  expect((await system(["rx580", "rx570"], "", "drivers")).drivers).toEqual(["gpuenv-rusticl-icd.out"]);
  await expect(system([planOf("gfx803", "rusticl"), planOf("gfx803", "vulkan")], "", "drivers")).rejects.toThrow(
    "Two of gpuenv's modules set hardware.gpuenv.cards.gfx803",
  );
});

test("the patched ROCm serves a later card too, and two releases of ROCm are refused", async () => {
  const shared = await system(["rx580", "rxvega56"], polaris("rocm-polaris"), "drivers patches failures");
  expect(shared).toMatchObject({ drivers: ["clr.icd"], patches: ["rocm-polaris.patch"], failures: [] });
  const { failures } = await system(["rx580", "rxvega56"], polaris("rocm-5"), "failures");
  expect(failures).toEqual([expect.stringContaining("rocm-5 and rocm are releases of one driver")]);
});

test("one card's override is kept from a card that it would mislead", async () => {
  const hip = "hardware.gpuenv.cards.gfx1031.hip = true;";
  const mixed = await system(["rx580", "rx6700xt"], hip, "shellVariables warnings smokeScript");
  expect(mixed.shellVariables).not.toHaveProperty("HSA_OVERRIDE_GFX_VERSION");
  expect(mixed.warnings).toEqual([expect.stringContaining("gfx1031 needs HSA_OVERRIDE_GFX_VERSION=10.3.0")]);
  expect(commandsIn(mixed.smokeScript.replace(/^(?!.*HSA_OVERRIDE).*$/gm, ""))).toEqual(["gfx1031-rocm"]);
  const settled = `${hip} hardware.gpuenv.variables.HSA_OVERRIDE_GFX_VERSION = null;`;
  expect((await system(["rx580", "rx6700xt"], settled, "warnings")).warnings).toEqual([]);
  const alike = await system(["rx6800xt", "rx6700xt"], hip, "shellVariables warnings");
  expect(alike).toMatchObject({ shellVariables: { HSA_OVERRIDE_GFX_VERSION: "10.3.0" }, warnings: [] });
});

test("a generated ROCm module can have Vulkan beside it", async () => {
  const settings = 'hardware.gpuenv.stacks = [ "rocm-polaris" "vulkan" ];';
  const { smokeScript, programs, warnings } = await system(
    planOf("gfx803", "rocm-polaris"),
    settings,
    "smokeScript programs warnings",
  );
  expect([commandsIn(smokeScript), ownWarnings(warnings)]).toEqual([["gfx803-rocm-polaris", "gfx803-vulkan"], []]);
  for (const tool of ["clinfo", "vulkan-tools"]) expect(programs).toContainEqual(expect.stringMatching(`^${tool}-`));
});
