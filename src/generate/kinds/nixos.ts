import type { Generated, KindInput } from "../kind.ts";
import { nixFiles } from "../nix/nix-files.ts";
import { nixPath } from "../nix/nix-syntax.ts";
import { loadNixosProfiles } from "../nix/nixos-profiles.ts";
import { planForNix } from "../nix/plan-for-nix.ts";

export async function generate(input: KindInput): Promise<Generated> {
  const { catalog, profilesFolder, out } = input;
  return {
    ...(await nixFiles("nixos", await planForNix(input), catalog, await loadNixosProfiles(profilesFolder))),
    nextSteps: [
      `add to your NixOS configuration: imports = [ ${nixPath(out)} ];`,
      "if the configuration is a flake in Git, git add the folder",
      "run nixos-rebuild boot, restart, and run gpuenv-smoke",
      "on another distribution, import the folder's home-module.nix in Home Manager",
    ],
  };
}
