import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { planToRun, prepareEnvironment } from "../../api/environment.ts";
import { ownIdentity } from "../../api/own-identity.ts";
import { ownerReport } from "../../api/owner-report.ts";
import {
  addVerifyFlags,
  findingsFor,
  verifiedOutcome,
  verifyEnvironment,
  verifyOptions,
} from "../../api/verification.ts";
import { redact } from "../../base/redact.ts";
import type { Outcome } from "../command.ts";

const ownFlags = z.object({ report: z.boolean().default(false) });

export const examples = [
  "gpuenv verify",
  "gpuenv verify --gpu rx580 --require hardware",
  "gpuenv verify --report > report.md",
];

export function declare(command: Command): void {
  addVerifyFlags(command);
  command.option("--report", "print Markdown to send us, with no user or host names");
}

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const options = verifyOptions(flags);
  const environment = await prepareEnvironment(context, flags, await planToRun(context, flags));
  const verified = await verifyEnvironment(context, environment, options);
  const findings = await findingsFor(context, verified);
  const outcome = verifiedOutcome(context, verified, findings);
  if (!ownFlags.parse(flags).report) return outcome;
  const report = redact(ownerReport(verified, findings), ownIdentity(context.settings.env));
  return { ...outcome, text: report, json: { ...outcome.json, report } };
}
