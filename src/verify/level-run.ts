import type { Level } from "../catalog/levels.ts";
import { levels } from "../catalog/levels.ts";
import type { HostFacts } from "../host/host-facts.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import type { CapturedRun } from "../runtime/capture.ts";
import { runCaptured } from "../runtime/capture.ts";
import { cardAccess } from "../runtime/devices.ts";
import type { RunRequest, Runtime } from "../runtime/runtime.ts";

/** What is verified. */
export interface Subject {
  plan: Plan;
  host: HostFacts;
  image: Image;
  runtime: Runtime;
}

/** Runs a check's command with no network. Only `hardware` gets devices of the host. */
export function runAtLevel(
  { plan, host, image, runtime }: Subject,
  level: Level,
  command: string[],
  timeoutSeconds: number,
  { env: extraEnv, mounts = [] }: Partial<Pick<RunRequest, "env" | "mounts">> = {},
): Promise<CapturedRun> {
  const { devices, env } = levels[level].usesCard ? cardAccess(plan, host) : { devices: [], env: {} };
  const request = { image, command, devices, env: { ...env, ...extraEnv }, mounts, network: false };
  return runCaptured(runtime, request, timeoutSeconds * 1000);
}
