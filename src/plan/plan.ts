import type { AppProfile } from "../catalog/app-profile.ts";
import type { Feature, Variables } from "../catalog/fields.ts";
import type { GpuProfile, Quirk } from "../catalog/gpu-profile.ts";
import type { Level } from "../catalog/levels.ts";
import type { SimulatorProfile } from "../catalog/simulator-profile.ts";
import type { AddOn, StackProfile } from "../catalog/stack-profile.ts";
import type { SuiteProfile } from "../catalog/suite-profile.ts";
import type { Emulation } from "../catalog/support.ts";
import type { HostGpu } from "../host/host-facts.ts";

/** What the user asked for, in flags or in gpuenv.yaml. */
export interface EnvironmentRequest {
  gpu?: string;
  stack?: string;
  apps: string[];
  needs: string[];
  packages: string[];
  /** Python requirements. */
  pip?: string[];
  force: boolean;
}

export interface Alternative {
  stack: string;
  usable: boolean;
  reason: string;
}

export interface Plan {
  gpu: GpuProfile;
  /** The card as the user knows it, such as "Radeon RX 580". Nothing in the image depends on it. */
  cardName: string;
  /** The requested card, where the host has it. */
  card?: HostGpu;
  stack: StackProfile;
  suite: SuiteProfile;
  simulator?: SimulatorProfile;
  emulation: Emulation;
  /** Why this stack. */
  reason: string;
  /** The profiles rule this stack out, and `--force` chose it all the same. */
  forced: boolean;
  /** What the image offers on this generation. An add-on's feature is here only with the add-on. */
  features: Feature[];
  addOns: AddOn[];
  /** Sorted by name, as `packages` and `pip` are. Each has its parts for this stack merged in. */
  apps: AppProfile[];
  packages: string[];
  pip: string[];
  /** The generation's quirks that apply under this stack. */
  quirks: Quirk[];
  /** What code is compiled for: the generation's own target, unless a quirk runs it as another. */
  target: string;
  /** The variables that the driver and the apps need. */
  env: Variables;
  /** What is added to `env` at each stand-in level, where the environment has that level. */
  levelEnv: Partial<Record<Level, Variables>>;
  /** Every other stack, in order of preference. */
  alternatives: Alternative[];
  /** The usable ones among them, but for any that only adds a driver which the request does not need. */
  worthTrying: string[];
  notes: string[];
  /** Host problems that the user can mend. */
  warnings: string[];
}
