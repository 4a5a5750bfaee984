import { cpSync } from "node:fs";
import { join, relative } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { nixPath } from "../../../src/generate/nix/nix-syntax.ts";
import { repository, temporaryFolder } from "../../support/gpuenv.ts";
import { catalog, evaluate, nixOptions } from "./real-nix.ts";

test("Nix takes the flake with its lock as it is, and its modules need no nixpkgs", async () => {
  const folder = temporaryFolder();
  for (const path of ["flake.nix", "flake.lock", "nix"]) {
    cpSync(join(repository, path), join(folder, path), { recursive: true });
  }
  const generations = async (output, option) => {
    const flags = ["--extra-experimental-features", "nix-command flakes", "--offline", "--no-update-lock-file"];
    const apply = `builtins.mapAttrs (_: module: builtins.head (builtins.attrNames module.${option}.gpuenv.cards))`;
    const args = ["eval", ...nixOptions, ...flags, "--json", `path:${folder}#${output}`, "--apply", apply];
    return JSON.parse((await execa("nix", args, { env: { XDG_CACHE_HOME: temporaryFolder() } })).stdout);
  };
  const modules = await generations("nixosModules", "hardware");
  expect(modules).toMatchObject({ rx580: "gfx803", hd7970: "gfx600", rxvega56: "gfx900", rx6700xt: "gfx1031" });
  expect(modules).toMatchObject(Object.fromEntries(catalog.gpus.map(({ gfx }) => [gfx, gfx])));
  expect(await generations("homeModules", "programs")).toEqual(modules);
});

test("the package fetches what npm installs, less other platforms' files", async () => {
  const inRepository = (path) => nixPath(join(repository, path));
  const { value } = await evaluate(
    `import ${inRepository("nix/npm-packages.nix")} {
      inherit (builtins.fromJSON (builtins.readFile ${inRepository("package-lock.json")})) packages;
      platform = "linux"; arch = "x64";
    }`,
    [repository],
  );
  const { stdout } = await execa("npm", ["ls", "--omit=dev", "--all", "--parseable", "--package-lock-only"], {
    cwd: repository,
  });
  const installed = stdout.split("\n").map((path) => relative(repository, path));
  expect(value.forRunning.map(({ path }) => path).sort()).toEqual(installed.filter(Boolean).sort());
  const tools = value.forBuilding.map(({ name }) => name);
  expect(tools.filter((name) => name.startsWith("@esbuild/"))).toEqual(["@esbuild/linux-x64"]);
  expect([tools.includes("typescript"), tools.includes("vitest")]).toEqual([true, false]);
  for (const { integrity } of value.forBuilding) expect(integrity).toMatch(/^sha512-\S+$/);
});
