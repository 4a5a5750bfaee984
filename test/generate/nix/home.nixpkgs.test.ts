import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { nixPath, nixString } from "../../../src/generate/nix/nix-syntax.ts";
import { hostileSamples } from "../hostile-text.ts";
import { evaluateWithNixpkgs, homeManager, nixpkgs, rootFlake, sharedPkgs } from "./nixpkgs-tree.ts";
import { fixture, generated, planOf } from "./real-nix.ts";

if (!existsSync(join(homeManager, "modules/home-environment.nix"))) {
  throw new Error("set GPUENV_TEST_HOME_MANAGER to the path of a Home Manager tree");
}

async function home(modules, settings, fields) {
  const { value } = await evaluateWithNixpkgs(
    `let inherit (import ${nixPath(join(homeManager, "modules"))} {
      pkgs = ${sharedPkgs};
      configuration = {
        imports = [ ${modules} ({ pkgs, ... }: { ${settings} }) ];
        home = { username = "me"; homeDirectory = "/home/me"; stateVersion = "25.11"; enableNixpkgsReleaseCheck = false; };
        programs.gpuenv.pinnedNixpkgs = ${nixpkgs};
        nixpkgs.overlays = [ (import ${fixture("without-haskell.nix")}) ];
        manual.manpages.enable = false;
      };
    }) config; in { ${fields} }`,
  );
  return value;
}

test("a generated module evaluates, and leaves the distribution's drivers and Python alone", async () => {
  const folder = await generated(planOf("gfx803", "mesa", { apps: ["pyopencl", "hashcat"] }));
  const { activation, programs, session, variables } = await home(
    nixPath(join(folder, "home-module.nix")),
    "",
    `activation = config.home.activationPackage.drvPath; programs = map (each: each.name) config.home.packages;
    session = builtins.attrNames (config.home.sessionVariables // config.systemd.user.sessionVariables);
    variables = builtins.attrNames config.programs.gpuenv.variables;`,
  );
  expect(activation).toMatch(/-home-manager-generation\.drv$/);
  expect(variables).toEqual(expect.arrayContaining(["OCL_ICD_VENDORS", "RUSTICL_ENABLE", "VK_DRIVER_FILES"]));
  expect(session.filter((name) => variables.includes(name))).toEqual([]);
  expect(programs.join(" ")).toMatch(/gpuenv-exec.* hashcat-\S+-gpuenv gpuenv-python-gpuenv gpuenv-smoke-/);
  expect(programs.join(" ")).not.toContain("python3");
});

test("the flake's modules evaluate for two cards, and sessionWide gives a shell any value as it was", async () => {
  const values = hostileSamples(30);
  const { script, variables } = await home(
    `${rootFlake}.homeModules.rx580 ${rootFlake}.homeModules.rx7900xtx`,
    `programs.gpuenv = {
      sessionWide = true;
      cards.gfx1100.hip = true;
      variables = { ${values.map((value, index) => `V${index} = ${nixString(value)};`).join(" ")} };
    };`,
    `script = config.lib.shell.exportAll config.home.sessionVariables; variables = config.systemd.user.sessionVariables;`,
  );
  const print = `printf '%s\\0' "$ROCM_PATH" "$OCL_ICD_VENDORS" ${values.map((_, index) => `"$V${index}"`).join(" ")}`;
  const { stdout } = await execa("bash", { input: `${script}\n${print}` });
  const paths = [/-gpuenv-rocm$/, /-gpuenv-opencl-icds\//].map((pattern) => expect.stringMatching(pattern));
  expect(stdout.split("\0").slice(0, -1)).toEqual([...paths, ...values]);
  expect(variables.RUSTICL_ENABLE).toBe('"radeonsi"');
});
