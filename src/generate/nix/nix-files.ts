import { readdirSync, readFileSync } from "node:fs";
import { shippedPath } from "../../base/installation.ts";
import { readAssets } from "../../catalog/assets.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Generated, GeneratedFile } from "../kind.ts";
import { renderTemplate } from "../render-template.ts";
import { cardDocument } from "./card-document.ts";
import { carryPlan } from "./carry-plan.ts";
import { findPin, mapDocument, newestPin } from "./map-document.ts";
import { nixEscapes } from "./nix-syntax.ts";
import type { NixosProfiles } from "./nixos-profiles.ts";
import { sourceArchive } from "./source-archive.ts";

const notice = "Written by `gpuenv generate`";
const smokeSource = "smoke/source.sh";
const patchPath = (asset: string): string => `patches/${asset.replace(/^patches\//, "")}`;

/** The modules with all that they need beside them, and for `flake` a flake.nix on top. */
export async function nixFiles(
  kind: "nixos" | "flake",
  plan: Plan,
  catalog: Catalog,
  profiles: NixosProfiles,
): Promise<Generated> {
  const carried = carryPlan(plan, catalog, profiles);
  const chosen = carried.stacks.filter(({ mapping }) => carried.chosen.stacks.includes(mapping.name));
  const pinned = chosen.find(({ mapping }) => mapping.pin)?.mapping.pin;
  const view = {
    // Not the card's own name: a machine that has the card must give the same bytes as one that only checks them.
    title: `Compute with ${plan.stack.name} on ${plan.gpu.gfx} cards, such as the ${plan.gpu.example}`,
    isPinned: pinned !== undefined,
    // One tree for the driver and the apps, so that they agree on glibc.
    input: pinned ? findPin(profiles, pinned.release) : newestPin(profiles),
    hasRocm: chosen.some(({ hipPlan }) => hipPlan),
  };
  const templates = [
    ...(kind === "flake" ? ["flake/flake.nix"] : []),
    "nixos/default.nix",
    "nixos/home-module.nix",
    ...(view.hasRocm ? ["nixos/rocm-overlay.nix"] : []),
  ];
  const render = async (name: string): Promise<GeneratedFile> => ({
    path: name.replace(/^\w+\//, ""),
    bytes: await renderTemplate(name, view, nixEscapes),
  });
  const patches = readAssets(catalog, [...new Set(carried.stacks.flatMap(({ patches }) => patches))]);
  const smoke = readAssets(catalog, ["smoke"]).map((file) => ({ ...file, path: file.path.replace(/^smoke\//, "") }));
  // The plan's apps have the variables of their parts too.
  const known = { ...catalog, apps: [...plan.apps, ...catalog.apps] };
  return {
    files: [
      ...(await Promise.all(templates.map(render))),
      { path: "card.nix", bytes: cardDocument(notice, plan, carried) },
      {
        path: "nixpkgs-map.nix",
        bytes: mapDocument(notice, carried.stacks, known, profiles, { smokeSource, patch: patchPath }),
      },
      ...patches.map(({ path, content }) => ({ path: patchPath(path), bytes: content })),
      ...libraryFiles(),
      {
        path: smokeSource,
        bytes: sourceArchive(`${notice}: the smoke program's source, the same for all cards.`, smoke),
      },
    ],
    warnings: carried.leftOut,
  };
}

/** The code of the modules, which is the same in every folder and in gpuenv's own flake. */
function libraryFiles(): GeneratedFile[] {
  const copied = readdirSync(shippedPath("nix/lib"))
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => [name, readFileSync(shippedPath("nix/lib", name), "utf8")]);
  return [[".gitattributes", "* -text\n"], ...copied].map(([name, text]) => ({
    path: `gpuenv-nix/${name}`,
    bytes: `# ${notice}, the same for all cards.\n${text}`,
  }));
}
