import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { loadCatalog } from "../../../src/catalog/load-catalog.ts";
import { nixFiles } from "../../../src/generate/nix/nix-files.ts";
import { nixPath } from "../../../src/generate/nix/nix-syntax.ts";
import { loadNixosProfiles } from "../../../src/generate/nix/nixos-profiles.ts";
import { noHost } from "../../../src/host/host-facts.ts";
import { makePlan } from "../../../src/plan/make-plan.ts";
import { repository, temporaryFolder } from "../../support/gpuenv.ts";

export const catalog = await loadCatalog();
export const profiles = await loadNixosProfiles();

const scratch = temporaryFolder();
const readable = [scratch, join(repository, "test/generate/nix")];
export const nixOptions = ["--store", join(scratch, "store"), "--option", "build-users-group", ""];

/** The path of a .nix file that lies beside the tests, as Nix writes it. */
export const fixture = (name) => nixPath(join(repository, "test/generate/nix", name));

export const planOf = (gpu, stack, more = {}) =>
  makePlan({ gpu, stack, apps: [], needs: [], packages: [], force: false, ...more }, catalog, noHost);

let folders = 0;

/** Writes files into a new folder that Nix may read. */
export function folderWith(files, name = `out-${folders++}`) {
  const folder = join(scratch, name);
  for (const { path, bytes } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

/** The flake for a plan, which has the module in it. */
export async function generated(plan, name?) {
  return folderWith((await nixFiles("flake", plan, catalog, profiles)).files, name);
}

/** Nix's parser also rejects a variable that nothing defines. */
export function parseWithNix(paths) {
  return execa("nix-instantiate", [...nixOptions, "--parse", ...paths], { stdout: "ignore" });
}

/** Restricted evaluation keeps Nix off the network, whatever a module tries to fetch. */
export const restrictedTo = (folders) => [
  ...["--option", "restrict-eval", "true"],
  ...[...readable, ...folders].flatMap((folder) => ["-I", folder]),
];

export async function evaluate(expression, alsoReadable = []) {
  const file = join(folderWith([{ path: "expression.nix", bytes: expression }]), "expression.nix");
  const flags = ["--eval", "--strict", "--json", "--readonly-mode", ...restrictedTo(alsoReadable)];
  const { stdout, stderr } = await execa("nix-instantiate", [...nixOptions, ...flags, file]);
  return { value: JSON.parse(stdout), stderr };
}
