// Builds gpuenv's own derivations for real, on the stand-ins of native.nix.
import { mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { nixPath } from "../../../src/generate/nix/nix-syntax.ts";
import { gpuenv, repository, temporaryFolder, testEnvironment } from "../../support/gpuenv.ts";
import { nixState } from "./nix-repl.ts";
import { nixpkgs, rootFlakeOn, system } from "./nixpkgs-tree.ts";
import { fixture, generated, planOf } from "./real-nix.ts";

const store = join(nixState, "store");
const env = { NIX_STORE_DIR: store, NIX_STATE_DIR: join(nixState, "var"), NIX_LOG_DIR: join(nixState, "log") };
const settings = { "build-users-group": "", sandbox: "false", substituters: "", "build-hook": "" };

async function build(expression) {
  const whole = `let
    pkgs = import ${fixture("native.nix")} { nixpkgs = ${nixpkgs}; node = "${process.execPath}"; };
    root = ${rootFlakeOn("pkgs")};
    configOf = pkgs: modules: import ${fixture("bare-modules.nix")} { inherit pkgs modules; };
  in ${expression}`;
  const options = Object.entries(settings).flatMap((pair) => ["--option", ...pair]);
  const flags = ["--extra-experimental-features", "nix-command", "--impure", "--no-link", "--print-out-paths"];
  return (await execa("nix", ["build", ...flags, ...options, "--expr", whole], { env })).stdout.split("\n");
}

const read = (...parts) => readFileSync(join(...parts), "utf8");
const polaris = 'root.nixosModules.rx580 { hardware.gpuenv = { stacks = [ "rocm-polaris" ]; hip = true; }; }';
const flakeOf = async (plan) =>
  `((import ${nixPath(join(await generated(plan), "flake.nix"))}).outputs { nixpkgs.legacyPackages.x86_64-linux = pkgs; })`;

test("the patched driver takes the place of a leftover stock one, with which it would collide", async () => {
  const drivers = (change) => `pkgs.buildEnv {
    name = "graphics-drivers";
    paths = map (${change}) (configOf pkgs [
      ${polaris}
      { hardware.opengl.extraPackages = [ pkgs.rocmPackages.clr pkgs.rocmPackages.clr.icd ]; }
    ]).hardware.opengl.extraPackages;
  }`;
  const [folder] = await build(drivers("same: same"));
  const driver = dirname(dirname(read(folder, "etc/OpenCL/vendors/amdocl64.icd")));
  for (const root of [driver, folder]) expect(read(root, "include/device.hpp")).not.toContain("IS_HIP");
  await expect(build(drivers("pkgs.lib.setPrio 5"))).rejects.toThrow(/collision|conflicting subpath/);
});

test.each([
  ["the same patch", `patches = [ ${nixPath(join(repository, "images/patches/rocm-polaris.patch"))} ];`],
  ["a cure of its own", `postPatch = "sed -i s/!IS_HIP/false/ rocclr/device/device.hpp";`],
])("the driver builds under an overlay with %s", async (_, change) => {
  const overlay = `_: prev: { rocmPackages = prev.rocmPackages // { clr = prev.rocmPackages.clr.overrideAttrs { ${change} }; }; }`;
  const [driver] = await build(`(configOf (pkgs.extend (${overlay})) [ ${polaris} ]).hardware.gpuenv.package.out`);
  expect(read(driver, "include/device.hpp")).not.toContain("IS_HIP");
});

test("gpuenv-smoke passes under both APIs, wherever the session sends the loaders", async () => {
  const [smoke] = await build(`${await flakeOf(planOf("gfx803", "mesa"))}.packages.x86_64-linux.smoke`);
  const elsewhere = ["OCL_ICD_VENDORS=/nowhere", "VK_DRIVER_FILES=/nowhere", "GPUENV_SYSROOT=/nowhere"];
  const inImage = ["run", "--gpu", "rx580", "--stack", "mesa", "--on", "cpu", "--volume", `${store}:${store}:ro`, "--"];
  const run = (...flags) => gpuenv([...inImage, "env", "-i", ...elsewhere, join(smoke, "bin/gpuenv-smoke"), ...flags]);
  const { stdout, stderr, exitCode } = await run("--on", "cpu", "--only", "vector", "--json");
  expect([exitCode, stderr.match(/^== .*/gm)], stderr).toEqual([0, ["== gfx803-rusticl", "== gfx803-vulkan"]]);
  expect(stdout.match(/"name":"vector","level":"cpu","status":"pass"/g)).toHaveLength(2);
  expect((await run("--require", "hardware")).exitCode).toBe(1);
  expect((await run("--no-such-flag")).exitCode).toBe(2);
});

test("the HIP program is compiled for the card, and the flake's check sees that no card is there", async () => {
  const flake = await flakeOf(planOf("gfx1031", "rocm", { needs: ["hip"] }));
  await build(`${flake}.checks.x86_64-linux.smoke`);
  const [smoke] = await build(`${flake}.packages.x86_64-linux.smoke`);
  const [program] = /\/[^'" ]*\/smoke-hip/.exec(read(smoke, "bin/gpuenv-smoke"));
  expect((await execa(program)).stdout).toContain("--offload-arch=gfx1030");
});

test("Home Manager's programs and menu entries get the driver", async () => {
  const [profile] = await build(`pkgs.buildEnv {
    name = "home";
    paths = (configOf pkgs [ root.homeModules.rx580 { programs.gpuenv.variables.ODD = "a '$b"; } ]).home.packages;
  }`);
  const { stdout } = await execa(join(profile, "bin/clinfo"), ["RUSTICL_ENABLE", "ODD", "OCL_ICD_VENDORS"]);
  const [enable, odd, vendors] = stdout.split("\n");
  expect([enable, odd, readdirSync(vendors)]).toEqual(["radeonsi", "a '$b", ["rusticl.icd"]]);
  expect(read(profile, "share/applications/clinfo.desktop")).toMatch(/-clinfo-gpuenv\/bin\/clinfo\n$/);
  expect((await execa(join(profile, "bin/gpuenv-exec"), ["printenv", "ODD"])).stdout).toBe("a '$b");
});

test.each([
  ["/opt/rocm/hip", { "opt/rocm": "/run/gpuenv/rocm", "run/gpuenv/rocm/hip": "/mine" }],
  ["/opt/rocm", { "opt/rocm": "/mine" }],
])("systemd-tmpfiles keeps the configuration's own %s", async (path, links) => {
  const own = `hardware.gpuenv.hip = true; systemd.tmpfiles.rules = [ "L+ ${path} - - - - /mine" ];`;
  const { tmpfiles } = await system("rxvega56", own, "tmpfiles");
  const root = temporaryFolder();
  mkdirSync(join(root, "opt"));
  writeFileSync(join(root, "rules.conf"), tmpfiles.filter((rule) => rule.includes("rocm")).join("\n"));
  // With --root, it would follow /opt/rocm out of that folder.
  const mounts = ["opt", "run"].flatMap((name) => ["--bind", join(root, name), `/${name}`]);
  mkdirSync(join(root, "run"));
  await execa("bwrap", [
    "--ro-bind",
    "/",
    "/",
    "--proc",
    "/proc",
    ...mounts,
    "systemd-tmpfiles",
    "--create",
    join(root, "rules.conf"),
  ]);
  for (const [link, target] of Object.entries(links)) expect(readlinkSync(join(root, link))).toBe(target);
  expect(readlinkSync(join(root, "run/gpuenv/rocm/lib"))).toMatch(/-gpuenv-rocm\/lib$/);
});

test("the flake's gpuenv passes its check, and runs an image", async () => {
  await build("root.checks.x86_64-linux.gpuenv");
  const [folder] = await build("root.packages.x86_64-linux.default");
  const up = await execa(join(folder, "bin/gpuenv"), ["run", "--gpu", "rx580", "--on", "cpu", "--", "clinfo", "-l"], {
    env: testEnvironment,
    cwd: temporaryFolder(),
  });
  expect(up.stdout).toContain("rusticl");
});
