import { expect, test } from "vitest";
import { system } from "./nixpkgs-tree.ts";
import { planOf, profiles } from "./real-nix.ts";

const withApps = (plan, ...names) => ({ ...plan, apps: names.map((name) => ({ name, env: {} })) });
const derivations = "apps = map (app: baseNameOf app.drvPath) config.hardware.gpuenv.apps;";

test("every app that nixpkgs has for Mesa is a derivation", async () => {
  const plan = withApps(planOf("gfx803", "mesa"), ...profiles.apps.map(({ name }) => name));
  const { apps, warnings } = await system(plan, "", "warnings", derivations);
  const names =
    "boinc clblast darktable ffmpeg hashcat llama-cpp stable-diffusion-cpp vapoursynth whisper-cpp gpuenv-python";
  for (const name of names.split(" ")) expect(apps).toContainEqual(expect.stringContaining(`-${name}`));
  expect(warnings).toEqual([]);
});

test("ROCm's apps are nixpkgs' own where that has the target, and compiled for the card where not", async () => {
  const more = `${derivations} stock = baseNameOf pkgs.llama-cpp-rocm.drvPath;
    flags = toString (map (app: app.cmakeFlags) config.hardware.gpuenv.apps);`;
  const on = (gpu) => system(withApps(planOf(gpu, "rocm"), "llama.cpp", "whisper.cpp"), "", "warnings", more);
  const [covered, uncovered] = [await on("gfx900"), await on("gfx1012")];
  expect([covered.apps[0], covered.warnings]).toEqual([covered.stock, []]);
  expect(uncovered.flags).toMatch(/HIP_ARCHITECTURES\S*=gfx1012 .*GPU_TARGETS\S*=gfx1012/);
  expect(uncovered.warnings).toEqual(Array(2).fill(expect.stringContaining("compiled on this machine")));
});

const named = (...names) => `hardware.gpuenv.withApps = [ ${names.map((name) => `"${name}"`).join(" ")} ];`;
const choices = `cards = lib.mapAttrs (_: card: { inherit (card) stacks hip; }) config.hardware.gpuenv.cards;
  isVulkan = lib.elem pkgs.llama-cpp-vulkan config.hardware.gpuenv.apps;`;

test.each([
  ["rx580", { gfx803: { stacks: ["rusticl", "vulkan"], hip: false } }, true],
  ["rx6800xt", { gfx1030: { stacks: ["rocm", "vulkan"], hip: false } }, true],
  ["gfx908", { gfx908: { stacks: ["rocm"], hip: true } }, false],
])("withApps gives the flake's %s llama.cpp, and what its build needs", async (card, cards, isVulkan) => {
  const result = await system(card, named("llama.cpp"), "warnings failures", choices + derivations);
  expect(result).toMatchObject({
    cards,
    isVulkan,
    warnings: [],
    failures: [],
    apps: [expect.stringContaining("llama-cpp")],
  });
});

test("of an app's builds, the one that suits both cards goes first", async () => {
  const settings = `${named("llama.cpp")} hardware.gpuenv.cards.gfx1100.hip = true;`;
  const both = `${settings} hardware.gpuenv.cards.gfx1100.stacks = [ "rocm" "vulkan" ];`;
  for (const each of [settings, both])
    expect((await system(["rx580", "rx7900xtx"], each, "", choices)).isVulkan).toBe(true);
  expect((await system("rx7900xtx", both, "", choices)).isVulkan).toBe(false);
});

test("on RDNA, Blender has HIP and PyTorch has ROCm", async () => {
  const more = `${derivations} flags = toString (lib.head config.hardware.gpuenv.apps).cmakeFlags;
    torch = lib.elem (pkgs.python3.withPackages (modules: [ modules.numpy modules.torchWithRocm ])) config.hardware.gpuenv.apps;`;
  const result = await system("rx6700xt", named("blender", "pytorch"), "warnings shellVariables", more);
  expect(result).toMatchObject({ warnings: [], torch: true, shellVariables: { HSA_OVERRIDE_GFX_VERSION: "10.3.0" } });
  expect(result.flags).toMatch(/WITH_CYCLES_HIP_BINARIES\S*=(TRUE|ON)/);
  expect(result.shellVariables).not.toHaveProperty("TORCH_COMPILE_DISABLE");
});

test("withApps names what is mistyped, and what has no build for the card or its stacks", async () => {
  const settings = `${named("lama", "blender", "whisper.cpp", "pyopencl")} hardware.gpuenv.stacks = [ "rusticl" ];`;
  expect(await system("rx580", settings, "failures warnings shellVariables")).toMatchObject({
    failures: [expect.stringMatching(/no app named "lama". The apps are .*llama\.cpp/)],
    warnings: [/blender is left out: .*only RDNA/, /whisper.cpp is left out.*a build for vulkan/s].map((text) =>
      expect.stringMatching(text),
    ),
    shellVariables: { PYOPENCL_CTX: "0" },
  });
});

test("rocBLAS is in /opt/rocm", async () => {
  const more = `root = lib.attrNames (builtins.getContext (lib.findFirst (lib.hasInfix "gpuenv-rocm") "" tmpfiles));`;
  const on = (...apps) => system(withApps(planOf("gfx900", "rocm", { needs: ["hip"] }), ...apps), "", "warnings", more);
  const [plain, full] = [await on(), await on("rocblas")];
  expect([full.root, full.warnings]).toEqual([[expect.stringMatching(/-gpuenv-rocm.drv$/)], []]);
  expect(full.root).not.toEqual(plain.root);
});

test("the apps' Python gives way to the configuration's own", async () => {
  const settings = "environment.systemPackages = [ (pkgs.python3.withPackages (modules: [ modules.requests ])) ];";
  const more = `pythons = map (each: { ours = lib.elem each config.hardware.gpuenv.apps; rank = each.meta.priority or 5; })
    (lib.filter (each: lib.hasPrefix "python3-" each.name) config.environment.systemPackages);`;
  const { pythons, programs } = await system(
    planOf("gfx803", "rusticl", { apps: ["pyopencl"] }),
    settings,
    "programs",
    more,
  );
  // The lower rank wins.
  expect(pythons.toSorted((a, b) => a.rank - b.rank)).toEqual([
    { ours: false, rank: 5 },
    { ours: true, rank: 10 },
  ]);
  expect(programs).toContain("gpuenv-python");
});

test("an app that this nixpkgs lacks is left out, with a warning", async () => {
  const settings = `nixpkgs.overlays = [ (_: _: { hashcat = throw "removed"; }) ];`;
  const result = await system(withApps(planOf("gfx803"), "hashcat"), settings, "warnings", derivations);
  expect(result).toMatchObject({ apps: [], warnings: [expect.stringContaining("this nixpkgs has no hashcat")] });
});
