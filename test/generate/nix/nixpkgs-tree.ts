import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { nixPath } from "../../../src/generate/nix/nix-syntax.ts";
import { repository } from "../../support/gpuenv.ts";
import { evaluator } from "./nix-repl.ts";
import { fixture, folderWith, generated } from "./real-nix.ts";

const folder = resolve(process.env.GPUENV_TEST_NIXPKGS ?? "");
if (!existsSync(join(folder, "nixos/lib/eval-config.nix"))) {
  throw new Error("set GPUENV_TEST_NIXPKGS to the path of a nixpkgs tree of 26.05 or later");
}

/** The tree's path, as Nix writes it. It also stands in for every pin. */
export const nixpkgs = nixPath(folder);

export const homeManager = resolve(process.env.GPUENV_TEST_HOME_MANAGER ?? "");

export const evaluateWithNixpkgs = evaluator([folder, homeManager, repository]);

const instance = `import ${nixpkgs} {
  system = "x86_64-linux"; config = { }; overlays = [ (import ${fixture("without-haskell.nix")}) ];
}`;

/** The tree's packages. They are in a file because Nix evaluates a file only once. */
export const sharedPkgs = `(import ${nixPath(folderWith([{ path: "default.nix", bytes: instance }]))})`;

export const rootFlakeOn = (pkgs) =>
  `((import ${nixPath(join(repository, "flake.nix"))}).outputs { nixpkgs.legacyPackages.x86_64-linux = ${pkgs}; })`;
export const rootFlake = rootFlakeOn("null");

/** A module of the repository's flake by its name, or one that is generated from a plan. */
const moduleOf = async (card) =>
  typeof card === "string" ? `${rootFlake}.nixosModules.${card}` : nixPath(await generated(card));

/** An expression for what system.nix reports. `settings` is the body of a module. */
export async function systemOf(cards, settings = "") {
  const modules = await Promise.all([cards].flat().map(moduleOf));
  const pins = modules.length > 0 ? `{ hardware.gpuenv.pinnedNixpkgs = lib.mkDefault ${nixpkgs}; }` : "";
  return `(import ${fixture("system.nix")} {
    nixpkgs = ${nixpkgs};
    packages = ${sharedPkgs};
    modules = [ ${modules.join(" ")} ({ config, lib, pkgs, ... }: { imports = [ ${pins} { ${settings} } ]; }) ];
  })`;
}

/** Evaluates only the named fields of the report, and `more`: attributes, with the report in scope. */
export async function system(cards, settings, fields, more = "") {
  const report = await systemOf(cards, settings);
  const { value, stderr } = await evaluateWithNixpkgs(
    `let report = ${report}; in with report; { inherit (report) ${fields}; ${more} }`,
  );
  return { ...value, stderr };
}

/** The one tree stands in for the pins, and the module says so where its driver is too new. */
export const ownWarnings = (warnings) => warnings.filter((warning) => !warning.includes("in place of the pin"));
