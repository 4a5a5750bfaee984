import * as z from "zod";
import { jsonOf } from "../base/json-of.ts";
import { apisOfFeatures } from "../catalog/app-parts.ts";
import type { AppProfile } from "../catalog/app-profile.ts";
import type { Mount } from "../runtime/runtime.ts";
import { deviceFor } from "./app-checks.ts";
import { readAppOutput } from "./app-output.ts";
import { levelAccess, runCheck, type Subject } from "./level-run.ts";
import type { Check, Observations } from "./report.ts";

const tokenSpeeds = z.object({ promptTokensPerSecond: z.number().positive(), tokensPerSecond: z.number().positive() });
export type ModelOutcome = z.infer<typeof tokenSpeeds> | { problem: string; fault?: Check["fault"] };

/** A model's files, and the path of the first as a check sees it. */
export interface Model {
  mounts: Mount[];
  path: string;
}

/** Runs the app's `measuresModel` on the card, which `seen` has shown to work. */
export async function measureModel(
  subject: Subject,
  seen: Observations,
  { needs, measuresModel }: AppProfile,
  model: Model,
  timeoutSeconds?: number,
): Promise<ModelOutcome | undefined> {
  if (!measuresModel) return undefined;
  const { devices, env } = await levelAccess(subject, "hardware");
  const own = {
    GPUENV_LEVEL: "hardware",
    GPUENV_DEVICE: deviceFor(apisOfFeatures(needs), seen),
    GPUENV_MODEL: model.path,
  };
  const limit = timeoutSeconds ?? measuresModel.timeoutSeconds;
  const access = { devices, env: { ...env, ...own }, mounts: model.mounts };
  const run = await runCheck(subject, access, ["sh", "-ec", measuresModel.run], limit);
  const { status, detail, fault } = readAppOutput(run, "hardware", limit);
  return (status === "pass" && tokenSpeeds.safeParse(jsonOf(detail)).data) || { problem: detail, fault };
}
