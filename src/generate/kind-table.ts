import type { KindFlags, KindModule } from "./kind.ts";

/** Each is a file in kinds/. `flags` are those that not every kind takes. */
export const kinds: Record<string, { summary: string; flags?: (keyof KindFlags)[] }> = {
  nixos: { summary: "a NixOS module" },
  flake: { summary: "the NixOS module, and a flake with a dev shell, the smoke package and an image" },
  containerfile: { summary: "a Containerfile with the locked versions" },
  compose: { summary: "a Compose file with the card's devices and groups", flags: ["image"] },
  devcontainer: { summary: "a dev container with the card's devices and groups", flags: ["image"] },
  kubernetes: { summary: "Jobs that run gpuenv-smoke on AMD nodes", flags: ["image", "nodes"] },
  systemd: { summary: "a user service that runs a task", flags: ["task", "on", "volume", "env", "port"] },
  "github-actions": {
    summary: "a workflow that builds, verifies and publishes images",
    flags: ["to", "all", "installFrom"],
  },
};

/** None for a flag that all take. */
export function kindsTaking(flag: string): string[] {
  return Object.keys(kinds).filter((kind) => kinds[kind]?.flags?.some((own) => own === flag));
}

export function loadKind(name: string): Promise<KindModule> {
  return import(`./kinds/${name}.ts`);
}
