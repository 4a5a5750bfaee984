import type { AppProfile } from "./app-profile.ts";
import type { DeclinedProfile } from "./declined-profile.ts";
import type { EmulatorProfile } from "./emulator-profile.ts";
import type { GpuProfile } from "./gpu-profile.ts";
import type { LibraryProfile } from "./library-profile.ts";
import type { SimulatorProfile } from "./simulator-profile.ts";
import type { StackProfile } from "./stack-profile.ts";
import type { SuiteProfile } from "./suite-profile.ts";

/** The built-in profiles, with the user's laid over them. */
export interface Catalog {
  /** Oldest generation first. */
  gpus: GpuProfile[];
  /** The targets whose profile is the user's own. Their claims on names and PCI IDs come first. */
  userGpus: string[];
  declined: DeclinedProfile[];
  stacks: StackProfile[];
  simulators: SimulatorProfile[];
  emulators: EmulatorProfile[];
  suites: SuiteProfile[];
  apps: AppProfile[];
  libraries: LibraryProfile[];
  /** Where the `assets` and `patches` of profiles are looked for, in order. */
  assetFolders: string[];
}
