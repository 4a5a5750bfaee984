import { Refusal } from "../base/errors.ts";
import { findNamed } from "../base/known-name.ts";
import { redact } from "../base/redact.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { type Card, cardNamed } from "../doctor/card.ts";
import { examineCommand } from "../doctor/examine-command.ts";
import { examineHost } from "../doctor/examine-host.ts";
import { examineText } from "../doctor/examine-text.ts";
import type { Diagnosis } from "../doctor/finding.ts";
import { readKernelLog } from "../doctor/host/kernel-log.ts";
import { runProgram } from "../doctor/host/run-program.ts";
import { surveyHost } from "../doctor/host/survey-host.ts";
import { loadKnowledge } from "../doctor/knowledge.ts";
import { doctorReport } from "../doctor/report.ts";
import { summaryOf } from "../doctor/summary.ts";
import { type HostFacts, type HostGpu, noHost } from "../host/host-facts.ts";
import { ownIdentity } from "../host/own-identity.ts";
import { chooseCard } from "../plan/choose-card.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import { pastedText } from "./paste.ts";
import type { DoctorResult } from "./results.ts";
import type { Settings } from "./settings.ts";

export async function doctor(context: Context, options: Options<"doctor">): Promise<DoctorResult> {
  const { settings } = context;
  const catalog = await context.catalog();
  const knowledge = await loadKnowledge(catalog, settings.profilesFolder);
  const stack = options.stack === undefined ? undefined : findNamed("stack", options.stack, catalog.stacks);
  const { command, from, input } = options;
  if (command?.length && from !== undefined)
    throw new Refusal("usage", "doctor takes --from or a command, not both", { hint: "see gpuenv doctor --help" });
  const host = command?.length || (from ?? input) === undefined ? await context.host() : undefined;
  const named = (): Card | undefined => (options.gpu === undefined ? undefined : pastedCard(options.gpu, catalog));
  const examine = async (): Promise<Diagnosis> => {
    if (!host) {
      const card = named();
      return examineText(await pastedText(context, options), card, knowledge, stack);
    }
    const gpu = hostCard(options.gpu, catalog, host);
    const survey = gpu && surveyHost(settings.sysroot, settings.env, host, gpu);
    if (!command?.length) return survey ? examineHost(survey, knowledge, stack) : noAmdGpu(host);

    const card = survey ? undefined : named();
    const ran = await runProgram({ ...options, command, cwd: settings.cwd, env: settings.env }, context.scope);
    if (!survey) return examineCommand(ran, { card }, knowledge, stack);
    return examineCommand(ran, { survey, laterKernelLog: readKernelLog(settings.sysroot) }, knowledge, stack);
  };

  const diagnosis = options.report ? withoutNames(await examine(), settings) : await examine();
  const { status, programs, findings } = diagnosis;
  return {
    ...diagnosis,
    ok: status !== "failing" && status !== "unexplained",
    recognised: host !== undefined || programs.length > 0 || findings.length > 0 || status === "working",
    summary: summaryOf(diagnosis),
    report: options.report ? doctorReport(diagnosis, host) : undefined,
  };
}

function noAmdGpu({ gpus: [old] }: HostFacts): Diagnosis {
  const card = old && { name: old.name, gfx: null, slot: old.slot };
  return { status: "no-amd-gpu", card, programs: [], findings: [] };
}

function hostCard(typed: string | undefined, catalog: Catalog, host: HostFacts): HostGpu | undefined {
  // A card that is newer than the profiles can still lack its driver or its permissions.
  if (typed === undefined && !host.gpus.some(({ profile }) => profile))
    return host.gpus.find(({ declined }) => !declined);
  const { card, cardName } = chooseCard(typed, catalog, host);
  if (card || host.gpus.length === 0) return card;
  throw new Refusal("no-such-card", `this host has no ${cardName}`, {
    hint: "gpuenv detect lists its cards; for another machine's output, add --from FILE",
  });
}

function pastedCard(typed: string, catalog: Catalog): Card | undefined {
  const { gpu, cardName } = chooseCard(typed, catalog, noHost);
  return cardNamed({ product: typed }, catalog) ?? { name: cardName, profile: gpu, integrated: false };
}

function withoutNames(diagnosis: Diagnosis, { env }: Settings): Diagnosis {
  // In one piece, so that a name which one finding gives away goes from the others too.
  const parts = [...diagnosis.findings.flatMap(({ evidence, fix }) => [evidence, fix]), diagnosis.failure ?? ""];
  const clean = redact(parts.join("\n\0\n"), ownIdentity(env)).split("\n\0\n");
  const findings = diagnosis.findings.map((finding, index) => ({
    ...finding,
    evidence: clean[2 * index] ?? "",
    fix: clean[2 * index + 1] ?? "",
  }));
  return { ...diagnosis, findings, failure: clean.at(-1) || undefined };
}
