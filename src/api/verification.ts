import type { Command } from "commander";
import * as z from "zod";
import { Refusal } from "../base/errors.ts";
import type { Outcome } from "../cli/command.ts";
import { addEnvironmentFlags, addRequireFlag, collect, requireFlag } from "../cli/flags.ts";
import { formatFindings } from "../cli/format-findings.ts";
import { imageJson, imageLines } from "../cli/image-output.ts";
import { checksText, verdict } from "../cli/report-text.ts";
import type { Finding } from "../doctor/finding.ts";
import type { Report } from "../verify/report.ts";
import { appVerdicts } from "../verify/summary.ts";
import { type VerifyOptions, verify } from "../verify/verify.ts";
import type { Context } from "./context.ts";
import type { Environment } from "./environment.ts";
import { parseVolume } from "./running/volumes.ts";

export interface Verified extends Environment {
  report: Report;
}

const verifyFlags = requireFlag.extend({ timeout: z.string().optional(), volume: z.array(z.string()).default([]) });
const seconds = z.coerce.number().int().min(1).max(86_400);

export function addVerifyFlags(command: Command): void {
  addEnvironmentFlags(command);
  addRequireFlag(command);
  command
    .option("--timeout <seconds>", "how long one check may take before it counts as a hang")
    .option("--volume <source[:target][:ro]>", "mount a host folder for the apps' checks; repeatable", collect);
}

export function verifyOptions(flags: unknown): VerifyOptions {
  const { require: required, timeout, volume } = verifyFlags.parse(flags);
  const mounts = volume.map((text) => parseVolume(text, process.cwd()));
  const limit = seconds.optional().safeParse(timeout);
  if (limit.success) return { requireHardware: required === "hardware", timeoutSeconds: limit.data, mounts };
  throw new Refusal("usage", `--timeout takes whole seconds from 1 to 86400, not ${JSON.stringify(timeout)}`, {
    hint: "for example, --timeout 120",
  });
}

export async function verifyEnvironment(
  context: Context,
  environment: Environment,
  options: VerifyOptions,
): Promise<Verified> {
  return { ...environment, report: await verify(environment, context.reporter, options) };
}

/** What `doctor` makes of a failure. */
export async function findingsFor(context: Context, { report, plan, host }: Verified): Promise<Finding[]> {
  if (report.ok) return [];
  const { explainFailure } = await import("../doctor/explain-failure.ts");
  const failed = report.checks.filter(({ status }) => status === "fail");
  const log = failed.map(({ name, detail, log = "" }) => `gpuenv-smoke: ${name}: fail: ${detail}\n${log}`).join("\n");
  const { profilesFolder, sysroot } = context.settings;
  return explainFailure({ catalog: await context.catalog(), profilesFolder, sysroot, host, plan, log });
}

export function verifiedOutcome({ settings }: Context, verified: Verified, findings: Finding[]): Required<Outcome> {
  const { report, plan } = verified;
  const colour = settings.colour && process.stdout.isTTY;
  const summary = [...appVerdicts(report, plan), verdict(report, plan)].join("\n");
  const parts = [
    imageLines(verified),
    checksText(report, colour),
    summary,
    findings.length > 0 && formatFindings(findings, colour),
  ];
  return {
    text: parts.filter(Boolean).join("\n\n"),
    json: { ...imageJson(verified), ...report, summary, findings },
    status: report.ok ? 0 : 1,
  };
}
