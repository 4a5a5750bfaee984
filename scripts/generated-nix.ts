// What the repository's own flake takes from the profiles.
import { identifyName } from "../src/catalog/cards/identify-name.ts";
import { generationsOf } from "../src/catalog/cards/known-card.ts";
import type { Catalog } from "../src/catalog/catalog.ts";
import { cardDocument } from "../src/generate/nix/card-document.ts";
import { carryPlan } from "../src/generate/nix/carry-plan.ts";
import { mapDocument, newestPin } from "../src/generate/nix/map-document.ts";
import { nixDocument } from "../src/generate/nix/nix-document.ts";
import type { NixosProfiles } from "../src/generate/nix/nixos-profiles.ts";
import { noHost } from "../src/host/host-facts.ts";
import { makePlan } from "../src/plan/make-plan.ts";

export const generatedNixFolder = "nix/generated";
const notice = "Written by `npm run nix`";

/** The text of each file, by its path in the repository. */
export function generatedNix(catalog: Catalog, profiles: NixosProfiles): Map<string, string> {
  const cards = catalog.gpus.map(({ gfx }) => {
    const plan = makePlan({ gpu: gfx, apps: [], needs: [], packages: [], force: false }, catalog, noHost);
    return { gfx, plan, carried: carryPlan(plan, catalog, profiles, "all") };
  });
  const allStacks = cards.flatMap(({ carried }) => carried.stacks);
  const stacks = profiles.stacks.flatMap(({ name }) => allStacks.find(({ mapping }) => mapping.name === name) ?? []);
  const places = { smokeSource: "../../images/smoke", patch: (asset: string): string => `../../images/${asset}` };
  const hipStacks = cards.map(({ gfx, carried }) => [gfx, carried.stacks.find(({ hipPlan }) => hipPlan)?.mapping.name]);
  const documents = [
    ...cards.map(({ gfx, plan, carried }) => [`cards/${gfx}.nix`, cardDocument(notice, plan, carried)]),
    ["nixpkgs-map.nix", mapDocument(notice, stacks, catalog, profiles, places)],
    ["names.nix", nixDocument(`${notice}: the generation behind each module's name.`, moduleNames(catalog))],
    ["hip-stacks.nix", nixDocument(`${notice}: the stack of each overlay.`, Object.fromEntries(hipStacks))],
  ];
  return new Map([
    ...documents.map(([path, text = ""]) => [`${generatedNixFolder}/${path}`, text] as const),
    ["flake.lock", flakeLock(profiles)],
  ]);
}

/** Every generation, and each product under a name that `--gpu` takes for that generation and no other. */
function moduleNames(catalog: Catalog): Record<string, string> {
  const names = catalog.gpus.flatMap((gpu) => {
    const products = gpu.chips
      .flatMap((chip) => chip.products)
      .map((product) => product.toLowerCase().replace(/^radeon (?=[a-z])|[^a-z0-9]/g, ""))
      .filter((name) => {
        const generations = generationsOf(identifyName(name, catalog).cards);
        return generations.length === 1 && generations[0] === gpu;
      });
    return [gpu.gfx, ...products].map((name) => [name, gpu.gfx]);
  });
  return Object.fromEntries(names);
}

function flakeLock(profiles: NixosProfiles): string {
  const { release, revision, narHash } = newestPin(profiles);
  const nixpkgs = {
    locked: { narHash, owner: "NixOS", repo: "nixpkgs", rev: revision, type: "github" },
    original: { owner: "NixOS", ref: `nixos-${release}`, repo: "nixpkgs", type: "github" },
  };
  const lock = { nodes: { nixpkgs, root: { inputs: { nixpkgs: "nixpkgs" } } }, root: "root", version: 7 };
  return `${JSON.stringify(lock, null, 2)}\n`;
}
