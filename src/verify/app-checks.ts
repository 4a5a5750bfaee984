import type { Reporter } from "../base/reporter.ts";
import { apisOfFeatures } from "../catalog/app-parts.ts";
import type { AppCheck, AppProfile } from "../catalog/app-profile.ts";
import { type Level, levels } from "../catalog/levels.ts";
import type { Api } from "../catalog/names.ts";
import type { Mount } from "../runtime/runtime.ts";
import { readAppOutput, type Verdict } from "./app-output.ts";
import { hungOrWasReset, isDriverGap, passedAt } from "./grade.ts";
import { type LevelAccess, runCheck, type Subject } from "./level-run.ts";
import type { Check, Observations } from "./report.ts";

export interface AppCheckOptions {
  /** The user's own folders, such as a compiler that no image may hold. */
  mounts?: Mount[];
  /** The time limit of one check. Default: the check's own. */
  timeoutSeconds?: number;
}

/** What the smoke program saw at a level. There is no `access` where it could not run. */
export type LevelSeen = { level: Level; smoke: Observations; access?: LevelAccess };

/** Every app's checks at one level, one after another. */
export async function checkApps(
  subject: Subject,
  { level, smoke, access }: LevelSeen,
  reporter: Reporter,
  options: AppCheckOptions,
): Promise<Check[]> {
  const slot = levels[level].usesCard && subject.plan.card?.slot;
  const checks: Check[] = [];
  const judge = async (name: string, check: AppCheck, device: string): Promise<Verdict & Pick<Check, "device">> => {
    const obstacle = obstacleAt(level, smoke, checks);
    if (obstacle || !access) return { status: "skip", detail: obstacle ?? "not run" };
    const script = levels[level].executes ? check.run : check.simulated;
    if (!script) return { status: "skip", detail: "it needs results, and a simulated card computes none" };

    const env = { ...access.env, GPUENV_LEVEL: level, GPUENV_DEVICE: device, ...(slot && { GPUENV_SLOT: slot }) };
    const limit = options.timeoutSeconds ?? check.timeoutSeconds;
    const task = reporter.start(`checking ${name} at the ${level} level`);
    const mounts = [...access.mounts, ...(options.mounts ?? [])];
    const run = runCheck(subject, { ...access, env, mounts }, ["sh", "-ec", script], limit);
    return { device, ...readAppOutput(await run.finally(task.end), level, limit) };
  };

  for (const app of subject.plan.apps) {
    for (const check of app.checks) {
      const name = checkName(app, check);
      checks.push({
        name,
        app: app.name,
        level,
        ...(await judge(name, check, deviceFor(check.api ? [check.api] : apisOfFeatures(app.needs), smoke))),
      });
    }
  }
  return checks;
}

/** The names that these APIs have for the device. HIP uses the one that OpenCL does. */
export function deviceFor(apis: Api[], { devices }: Observations): string {
  const own = devices.filter(({ features }) => apis.some((api) => (api === "vulkan") === features.includes("vulkan")));
  return [...new Set((own.length > 0 ? own : devices).map(({ name }) => name))].join("; ");
}

function checkName(app: AppProfile, { name }: AppCheck): string {
  return name ? `${app.name}-${name}` : app.name;
}

function obstacleAt(level: Level, smoke: Observations, earlier: Check[]): string | undefined {
  if (hungOrWasReset({ checks: earlier, devices: [] }))
    return "not run: the card hung or was reset in an earlier check";
  if (passedAt(smoke.checks, level)) return undefined;
  const [first] = smoke.checks;
  const gap = smoke.checks.find(isDriverGap);
  if (gap) return gap.detail;
  const ran = smoke.devices.length > 0 || first?.status !== "skip";
  return ran ? "not run: the checks of the driver did not pass at this level" : first.detail;
}
