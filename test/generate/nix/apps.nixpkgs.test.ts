import { expect, test } from "vitest";
import { system } from "./nixpkgs-tree.ts";
import { planOf, profiles } from "./real-nix.ts";

const withApps = (plan, ...names) => ({ ...plan, apps: names.map((name) => ({ name, env: {} })) });
const derivations = "apps = map (app: baseNameOf app.drvPath) config.hardware.gpuenv.apps;";

test("every app that nixpkgs has for Mesa is a derivation", async () => {
  const plan = withApps(planOf("gfx803", "mesa"), ...profiles.apps.map(({ name }) => name));
  const { apps, warnings } = await system(plan, "", "warnings", derivations);
  const names = "boinc clblast darktable ffmpeg hashcat llama-cpp vapoursynth-with-plugins whisper-cpp gpuenv-python";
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
  const { pythons, programs } = await system(planOf("gfx803", "rusticl", { apps: ["pyopencl"] }), settings, "programs", more);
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
