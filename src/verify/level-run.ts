import type { EmulatorProfile } from "../catalog/emulator-profile.ts";
import { isEmulated, type Level, levels } from "../catalog/levels.ts";
import type { HostFacts } from "../host/host-facts.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { type CapturedRun, runCaptured } from "../runtime/capture.ts";
import { cardAccess } from "../runtime/devices.ts";
import type { Mount, RunRequest, Runtime } from "../runtime/runtime.ts";

/** What is verified. */
export interface Subject {
  plan: Plan;
  host: HostFacts;
  image: Image;
  runtime: Runtime;
  /** It compiles the emulator on first need. */
  mountEmulator(emulator: EmulatorProfile): Promise<Mount>;
}

/** What every run at a level gets: the card's devices, or a stand-in's variables and files. */
export type LevelAccess = Pick<RunRequest, "devices" | "env" | "mounts">;

export async function levelAccess({ plan, host, mountEmulator }: Subject, level: Level): Promise<LevelAccess> {
  if (levels[level].usesCard) return { ...cardAccess(plan, host), mounts: [] };
  const emulator = isEmulated(level) ? plan.emulation.emulator : undefined;
  return { devices: [], env: plan.levelEnv[level] ?? {}, mounts: emulator ? [await mountEmulator(emulator)] : [] };
}

/** Runs a check's command with no network. */
export function runCheck(
  { image, runtime }: Subject,
  access: LevelAccess,
  command: string[],
  timeoutSeconds: number,
): Promise<CapturedRun> {
  return runCaptured(runtime, { image, command, ...access, network: false }, timeoutSeconds * 1000);
}
