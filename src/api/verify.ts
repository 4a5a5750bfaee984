import { redact } from "../base/redact.ts";
import type { Finding } from "../doctor/finding.ts";
import { ownIdentity } from "../host/own-identity.ts";
import type { Report } from "../verify/report.ts";
import { appVerdicts, verdict } from "../verify/summary.ts";
import { runChecks, type VerifyOptions } from "../verify/verify.ts";
import type { Context } from "./context.ts";
import { builtIn, type Environment, planToRun, prepareEnvironment } from "./environment.ts";
import type { CheckOptions, Options } from "./options.ts";
import { ownerReport } from "./owner-report.ts";
import type { VerifyResult } from "./results.ts";
import { parseVolume } from "./running/volumes.ts";

export interface Verified extends Environment {
  report: Report;
}

export async function verify(context: Context, options: Options<"verify">): Promise<VerifyResult> {
  const check = checker(context, options, { on: options.on });
  const verified = await check(await prepareEnvironment(context, options, await planToRun(context, options)));
  const result = await resultOf(context, verified);
  if (!options.report) return result;
  return { ...result, report: redact(ownerReport(verified, result.findings), ownIdentity(context.settings.env)) };
}

/** Made first, so that a mistake in the options shows before a build that may take minutes. */
export function checker(
  { settings, reporter }: Context,
  { require: required, timeout, volume = [] }: CheckOptions,
  more?: VerifyOptions,
): <Subject extends Environment>(environment: Subject) => Promise<Subject & Verified> {
  const mounts = volume.map((text) => parseVolume(text, settings.cwd));
  const options = { require: required, timeoutSeconds: timeout, mounts, ...more };
  return async (environment) => ({ ...environment, report: await runChecks(environment, reporter, options) });
}

export async function resultOf(context: Context, verified: Verified): Promise<VerifyResult> {
  const { report, plan } = verified;
  const summary = [...appVerdicts(report, plan), verdict(report, plan)].join("\n");
  return { ...builtIn(verified), ...report, summary, findings: report.ok ? [] : await findingsFor(context, verified) };
}

/** What `doctor` makes of a failure. */
async function findingsFor(context: Context, { report, plan, host }: Verified): Promise<Finding[]> {
  const { explainFailure } = await import("../doctor/explain-failure.ts");
  const failed = report.checks.filter(({ status }) => status === "fail");
  const log = failed.map(({ name, detail, log = "" }) => `gpuenv-smoke: ${name}: fail: ${detail}\n${log}`).join("\n");
  const { profilesFolder, sysroot } = context.settings;
  return explainFailure({ catalog: await context.catalog(), profilesFolder, sysroot, host, plan, log });
}
