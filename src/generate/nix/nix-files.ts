import { Refusal } from "../../base/errors.ts";
import { readAssets } from "../../catalog/assets.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Generated, GeneratedFile } from "../kind.ts";
import { renderTemplate } from "../render-template.ts";
import { cardView } from "./card-view.ts";
import { type CarriedPlan, carryPlan } from "./carry-plan.ts";
import { nixEscapes } from "./nix-syntax.ts";
import type { NixosProfiles, NixpkgsPin } from "./nixos-profiles.ts";

/** Where each loader looks for its drivers' manifests, and the variable that sends it elsewhere. */
const loaders = {
  opencl: { folder: "etc/OpenCL/vendors", variable: "OCL_ICD_VENDORS" },
  vulkan: { folder: "share/vulkan/icd.d", variable: "VK_DRIVER_FILES" },
};

/** The NixOS module with all that it needs beside it, and for `flake` a flake.nix on top. */
export async function nixFiles(
  kind: "nixos" | "flake",
  plan: Plan,
  catalog: Catalog,
  profiles: NixosProfiles,
): Promise<Generated> {
  const carried = carryPlan(plan, profiles);
  const pin = carried.stack.pin && { ...carried.stack.pin, ...findPin(profiles, carried.stack.pin.release) };
  const patches = readAssets(catalog, carried.patches).map(({ path, content }) => ({
    path: `patches/${path.replace(/^patches\//, "")}`,
    bytes: content,
  }));
  const view = {
    ...cardView(plan, carried),
    ...stackView(plan, carried),
    pin,
    patches,
    // One tree for the driver and the apps, so that they agree on glibc.
    flakeInput: pin ?? profiles.pins.toSorted((a, b) => Number(a.release) - Number(b.release)).at(-1),
  };
  const render = async (folder: string, path: string): Promise<GeneratedFile> => ({
    path,
    bytes: await renderTemplate(`${folder}/${path}`, view, nixEscapes),
  });
  const moduleFiles = ["default.nix", "options.nix", "card.nix", "stack.nix", ...(pin ? ["pin.nix"] : []), "smoke.nix"];
  return {
    files: [
      ...(kind === "flake" ? [await render("flake", "flake.nix")] : []),
      ...(await Promise.all(moduleFiles.map((path) => render("nixos", path)))),
      ...patches,
      ...readAssets(catalog, ["smoke"]).map(({ path, content }) => ({ path, bytes: content })),
    ],
    warnings: carried.leftOut,
  };
}

function stackView(plan: Plan, { stack, apps, hip }: CarriedPlan): object {
  const { outputs, only, reason } = stack.manifest;
  const { api } = plan.stack;
  return {
    // Not the card's own name: a machine that has the card must give the same bytes as one that only checks them.
    title: `Compute with ${stack.name} on ${plan.gpu.gfx} cards, such as the ${plan.gpu.example}`,
    summary: plan.stack.summary,
    api,
    opencl: api === "opencl",
    packageSets: stack.packageSets,
    driver: stack.driver,
    manifest: { ...loaders[api], only, reason, output: outputs.at(-1), preferred: outputs.slice(0, -1) },
    tools: stack.tools,
    driverTools: stack.driverTools,
    hip,
    hipRoot: stack.hipRoot,
    hasApps: apps.length > 0,
    appPackages: apps.flatMap(({ packages }) => packages),
    pythonModules: [...new Set(apps.flatMap(({ python }) => python))],
  };
}

function findPin({ pins }: NixosProfiles, release: string): NixpkgsPin {
  const pin = pins.find((candidate) => candidate.release === release);
  if (pin) return pin;
  throw new Refusal("invalid-profile", `the stack is pinned to nixpkgs ${release}, and no profile has its hash`, {
    hint: `add nixos/pins/${release}.yaml to your profiles`,
  });
}
