import { shellWord } from "../../base/wording.ts";
import type { Generated, KindInput } from "../kind.ts";
import { nixFiles } from "../nix/nix-files.ts";
import { loadNixosProfiles } from "../nix/nixos-profiles.ts";
import { planForNix } from "../nix/plan-for-nix.ts";

export async function generate(input: KindInput): Promise<Generated> {
  const { catalog, profilesFolder, out } = input;
  return {
    ...(await nixFiles("flake", await planForNix(input), catalog, await loadNixosProfiles(profilesFolder))),
    nextSteps: [
      `cd ${shellWord(out)}; inside a Git repository, git add the files`,
      "nix run runs gpuenv-smoke, nix develop opens the shell, and nix build .#image makes the image",
      "on NixOS, import the flake's nixosModules.default",
    ],
  };
}
