import { expect, test } from "vitest";
import { carryPlan } from "../../../src/generate/nix/carry-plan.ts";
import { nixFiles } from "../../../src/generate/nix/nix-files.ts";
import { buildsOf } from "../../../src/generate/nix/nixos-profiles.ts";
import { installableApps } from "../../../src/plan/choose-apps.ts";
import { catalog, planOf, profiles } from "./real-nix.ts";

const builtStacks = catalog.stacks.filter(({ notBuilt, combines }) => !notBuilt && !combines).map(({ name }) => name);
const app = (name, env = {}) => ({ name, env });
const carry = (plan, own = profiles) => carryPlan(plan, catalog, own);

async function fileOf(plan, path) {
  return (await nixFiles("nixos", plan, catalog, profiles)).files.find((file) => file.path === path).bytes;
}

test.each(builtStacks)("%s reaches NixOS whole, with no path of Debian's", async (stack) => {
  const needs = stack.startsWith("rocm") ? ["hip"] : [];
  const plan = planOf(stack === "rocm" ? "gfx900" : "gfx803", stack, { needs });
  const { leftOut, chosen } = carry(plan);
  const stacks = plan.stack.combines?.length ? plan.stack.combines : [stack];
  expect([leftOut, chosen]).toEqual([[], { stacks, hip: needs.length > 0, apps: [] }]);
  expect(await fileOf(plan, "card.nix")).not.toMatch(/= ".*\/(usr|etc)\//);
});

test("rusticl is told that an APU is a GPU, and is left to judge any other card", async () => {
  const told = async (gpu) =>
    (await fileOf(planOf(gpu, "rusticl"), "card.nix")).includes('RUSTICL_DEVICE_TYPE = "gpu";');
  expect([await told("gfx902"), await told("gfx803")]).toEqual([true, false]);
});

test("an app's variables go only where the app does", async () => {
  const apps = [app("hashcat", { KEPT: "1", IMAGE_ONLY: "1" }), app("sycl", { NOT_IN_NIXPKGS: "1" })];
  const own = { ...profiles, apps: profiles.apps.map((each) => ({ ...each, omitVariables: ["IMAGE_ONLY"] })) };
  const { files, warnings } = await nixFiles("nixos", { ...planOf("gfx803", "rusticl"), apps }, catalog, own);
  const text = files.map(({ bytes }) => bytes).join();
  expect(text.match(/KEPT|IMAGE_ONLY|NOT_IN_NIXPKGS/g)).toEqual(["KEPT"]);
  expect(warnings).toEqual([expect.stringContaining("sycl is not in the module")]);
});

test("an app is chosen, with HIP if its build needs that, or gives the reason why it is not", () => {
  const carried = (gpu, stack, name) => carry({ ...planOf(gpu, stack), apps: [app(name)] });
  expect(carried("gfx803", "mesa", "llama.cpp").chosen).toMatchObject({ apps: ["llama.cpp"], hip: false });
  expect(carried("gfx1031", "rocm", "llama.cpp").chosen).toMatchObject({ apps: ["llama.cpp"], hip: true });
  expect(carried("gfx900", "rocm", "blender").leftOut).toEqual([expect.stringContaining("only RDNA")]);
  expect(carried("gfx803", "rocm-polaris", "rocblas")).toMatchObject({
    chosen: { apps: [] },
    leftOut: [expect.stringMatching(/wrong products; use gpuenv run --with rocblas$/)],
  });
});

test("every app that gpuenv installs has a NixOS profile, with packages or the reason why there are none", () => {
  const explained = profiles.apps.filter((each) => buildsOf(each).length > 0 || each.absent).map(({ name }) => name);
  expect(installableApps(catalog).filter(({ name }) => !explained.includes(name))).toEqual([]);
});

test("a Python package is named as left out", () => {
  expect(carry({ ...planOf("gfx803"), pip: ["numba>=0.6"] }).leftOut).toEqual([expect.stringContaining("numba>=0.6")]);
});

test("a patch that the module cannot apply is named", () => {
  const plan = planOf("gfx803", "rocm-polaris");
  const compile = [...plan.stack.compile, { name: "other", patches: ["patches/mine.patch"] }];
  const { stacks, leftOut } = carry({ ...plan, stack: { ...plan.stack, compile } });
  expect([stacks[0].patches, leftOut]).toEqual([
    ["patches/rocm-polaris.patch"],
    [expect.stringContaining("mine.patch")],
  ]);
  expect(() => carry({ ...plan, stack: { ...plan.stack, compile: [] } })).toThrow("compiles no");
});

test("Vulkan is offered beside an OpenCL stack, on the cards that have it", () => {
  const offered = (gpu, stack) => carry(planOf(gpu, stack)).stacks.map(({ mapping }) => mapping.name);
  expect(offered("gfx803", "rocm-polaris")).toEqual(["rocm-polaris", "vulkan"]);
  expect(offered("gfx803", "vulkan-25")).toEqual(["vulkan-25"]);
  expect(offered("gfx908", "rocm")).toEqual(["rocm"]);
});

test("a pin with no hash is refused", async () => {
  const withoutPins = nixFiles("nixos", planOf("gfx803", "clover"), catalog, { ...profiles, pins: [] });
  await expect(withoutPins).rejects.toMatchObject({ exitStatus: 2, hint: expect.stringContaining("nixos/pins/24.11") });
});

test("each quirk is a comment with its source, above its variables", async () => {
  const quirks = [
    { summary: "First.", source: "https://example.org/1", env: { A: "1" } },
    { summary: "Second.", source: "https://example.org/2", env: {} },
  ];
  const card = await fileOf({ ...planOf("gfx803", "rusticl"), quirks }, "card.nix");
  expect(card).toMatch(/ # First\.\n +# https:\/\/example.org\/1\n +A = "1";\n/);
  expect(card).toMatch(/ # Second\.\n +# https:\/\/example.org\/2\n/);
});

test("the module does not vary with what the user calls the card", async () => {
  const [byTarget, byName] = ["gfx803", "rx570"].map((gpu) => nixFiles("flake", planOf(gpu), catalog, profiles));
  expect(await byName).toEqual(await byTarget);
});
