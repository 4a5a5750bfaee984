import { Refusal } from "../../base/errors.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { selects } from "../../catalog/support.ts";
import type { CarriedStack } from "./carry-plan.ts";
import { Commented, type NixSet, nixDocument, Path } from "./nix-document.ts";
import {
  type AppBuild,
  buildsOf,
  type NixosApp,
  type NixosProfiles,
  type NixosService,
  type NixpkgsPin,
} from "./nixos-profiles.ts";

/** Of two apps of one name, the first counts. */
interface Known extends Pick<Catalog, "gpus" | "stacks"> {
  apps: Pick<Catalog["apps"][number], "name" | "env">[];
}

/** Where files lie, as seen from the document. */
export interface Places {
  smokeSource: string;
  patch(asset: string): string;
}

/** How stacks, apps and services map to nixpkgs. `notice` says who wrote the file. */
export function mapDocument(
  notice: string,
  stacks: CarriedStack[],
  catalog: Known,
  profiles: NixosProfiles,
  places: Places,
): string {
  return nixDocument(`${notice}: the nixpkgs packages of each stack, app and service.`, {
    stacks: Object.fromEntries(stacks.map((stack) => [stack.mapping.name, stackEntry(stack, profiles, places)])),
    apps: Object.fromEntries(profiles.apps.map((app) => [app.name, appEntry(app, catalog)])),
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

function appEntry(app: NixosApp, catalog: Known): Commented {
  const builds = buildsOf(app).map((build) => buildEntry(build, catalog));
  const env = builds.length > 0 && catalog.apps.find(({ name }) => name === app.name)?.env;
  const kept = Object.entries(env || {}).filter(([name]) => !app.omitVariables.includes(name));
  return new Commented(app.advice ? [app.advice] : [], {
    builds,
    absent: app.absent,
    variables: kept.length > 0 ? Object.fromEntries(kept) : undefined,
  });
}

/** What is empty or off is left out, to keep the file short. */
function buildEntry(build: AppBuild, { gpus, stacks }: Known): NixSet {
  const { packages, python, hipRoot, hip, rocmLibraries } = build;
  const cards = gpus.filter((gpu) => selects(build, gpu)).map(({ gfx }) => gfx);
  // The modules know a combined stack only by its parts.
  const partsOf = (name: string): string[] => stacks.find((stack) => stack.name === name)?.combines ?? [];
  return {
    stacks: build.stacks?.flatMap((name) => [name, ...partsOf(name)]),
    cards: build.families || build.targets ? cards : undefined,
    hip: hip || rocmLibraries || undefined,
    rocmLibraries: rocmLibraries || undefined,
    ...Object.fromEntries(Object.entries({ packages, python, hipRoot }).filter(([, list]) => list.length > 0)),
  };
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
