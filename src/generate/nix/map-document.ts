import { Refusal } from "../../base/errors.ts";
import type { CarriedApp, CarriedStack } from "./carry-plan.ts";
import { Commented, type NixSet, nixDocument, Path } from "./nix-document.ts";
import type { NixosProfiles, NixosService, NixpkgsPin } from "./nixos-profiles.ts";

/** Where files lie, as seen from the document. */
export interface Places {
  smokeSource: string;
  patch(asset: string): string;
}

/** How stacks, apps and services map to nixpkgs. `notice` says who wrote the file. */
export function mapDocument(
  notice: string,
  { stacks, apps }: { stacks: CarriedStack[]; apps: CarriedApp[] },
  profiles: NixosProfiles,
  places: Places,
): string {
  return nixDocument(`${notice}: the nixpkgs packages of each stack, app and service.`, {
    stacks: Object.fromEntries(stacks.map((stack) => [stack.mapping.name, stackEntry(stack, profiles, places)])),
    apps: apps.map(({ env: _, ...app }) => app),
    services: Object.fromEntries(profiles.services.map((service) => [service.name, serviceEntry(service)])),
    smokeSource: new Path(places.smokeSource),
  });
}

function stackEntry({ mapping, plan, patches }: CarriedStack, profiles: NixosProfiles, places: Places): Commented {
  const { packageSets, driver, standsInFor, pin, manifest, tools, driverTools, hipRoot = [] } = mapping;
  const tree = pin && findPin(profiles, pin.release);
  return new Commented([plan.stack.summary], {
    api: plan.stack.api,
    packageSets,
    driver,
    patches: patches.map((asset) => new Path(places.patch(asset))),
    standsInFor,
    pin:
      pin && tree
        ? new Commented([pin.reason], {
            ...pin.versions,
            release: tree.release,
            revision: tree.revision,
            narHash: tree.narHash,
          })
        : null,
    icdFile: plan.stack.icd ?? mapping.name,
    manifest: {
      outputs: manifest.outputs,
      only: new Commented(manifest.reason ? [manifest.reason] : [], manifest.only ?? null),
      cpu: manifest.cpu ?? null,
    },
    tools,
    driverTools,
    hipRoot,
    faulty: mapping.faulty,
  });
}

function serviceEntry({ name, unit = name, needs, builds, packageLists, variables }: NixosService): NixSet {
  return {
    unit,
    needs,
    builds: builds.map((build) => ({ ...build, targets: build.targets ?? null })),
    packageLists,
    variables,
  };
}

export function findPin({ pins }: NixosProfiles, release: string): NixpkgsPin {
  const pin = pins.find((candidate) => candidate.release === release);
  if (pin) return pin;
  throw new Refusal("invalid-profile", `the stack is pinned to nixpkgs ${release}, and no profile has its hash`, {
    hint: `add nixos/pins/${release}.yaml to your profiles`,
  });
}

export function newestPin(profiles: NixosProfiles): NixpkgsPin {
  const releases = profiles.pins.map(({ release }) => release).sort();
  return findPin(profiles, releases.at(-1) ?? "of any release");
}
