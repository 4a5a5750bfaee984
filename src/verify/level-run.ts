import type { Level } from "../catalog/fields.ts";
import type { HostFacts } from "../host/host-facts.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import { cardAccess } from "../runtime/devices.ts";
import type { CapturedRun, RunRequest, Runtime } from "../runtime/runtime.ts";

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
  const { devices, env } = level === "hardware" ? cardAccess(plan, host) : { devices: [], env: {} };
  const request = { image, command, devices, env: { ...env, ...extraEnv }, mounts, network: false };
  return runtime.runCaptured(request, timeoutSeconds * 1000);
}
