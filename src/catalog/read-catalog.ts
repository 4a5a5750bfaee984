import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../base/errors.ts";
import type { Catalog } from "./catalog.ts";
import { declinedProfile } from "./declined-profile.ts";
import { emulatorProfile } from "./emulator-profile.ts";
import { type GpuProfile, gpuProfile } from "./gpu-profile.ts";
import { assetFolders } from "./profile-files.ts";
import { readProfiles } from "./read-profiles.ts";
import { appAmong, gpuAmong, libraryAmong, stackAmong } from "./references.ts";
import { simulatorProfile } from "./simulator-profile.ts";
import { suiteProfile } from "./suite-profile.ts";

const nameOf = ({ name }: { name: string }): string => name;
const targetOf = ({ gfx }: GpuProfile): string => gfx;
const age = ({ gfx }: GpuProfile): number => Number.parseInt(gfx.slice("gfx".length), 16);

/** Each kind is read after the kinds that it names. */
export async function readCatalog(userFolder?: string): Promise<Catalog> {
  const suites = await readProfiles("suites", suiteProfile, nameOf, userFolder);
  const simulators = await readProfiles("simulators", simulatorProfile, nameOf, userFolder);
  const stacks = await readProfiles("stacks", stackAmong(suites, simulators), nameOf, userFolder);
  const gpus = await readProfiles("gpus", gpuAmong(stacks), targetOf, userFolder);
  return {
    gpus: gpus.sort((a, b) => age(a) - age(b)),
    userGpus: userFolder ? await userTargets(gpus, join(userFolder, "gpus")) : [],
    declined: await readProfiles("declined", declinedProfile, nameOf, userFolder),
    stacks,
    simulators,
    emulators: await readProfiles("emulators", emulatorProfile, nameOf, userFolder),
    suites,
    apps: await readProfiles("apps", appAmong(stacks, suites), nameOf, userFolder),
    libraries: await readProfiles("libraries", libraryAmong(stacks), nameOf, userFolder),
    assetFolders: assetFolders(userFolder),
  };
}

async function userTargets(gpus: GpuProfile[], folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  const builtIn = await readProfiles("gpus", gpuProfile, targetOf, undefined);
  const users = gpus.filter((gpu) => !builtIn.some((other) => other.gfx === gpu.gfx && isDeepStrictEqual(other, gpu)));
  refuseSharedIds(users, folder);
  return users.map(targetOf);
}

function refuseSharedIds(gpus: GpuProfile[], folder: string): void {
  const owners = new Map<string, string>();
  for (const { gfx, chips } of gpus) {
    for (const id of chips.flatMap(({ pciIds }) => pciIds)) {
      const owner = owners.get(id) ?? gfx;
      if (owner !== gfx) {
        const message = `${folder}: the profiles for ${owner} and ${gfx} both list the PCI ID ${id}`;
        throw new Refusal("invalid-profile", message, { hint: "take it out of pciIds in one of them" });
      }
      owners.set(id, gfx);
    }
  }
}
