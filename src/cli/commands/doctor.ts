import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import { ownIdentity } from "../../api/own-identity.ts";
import type { Settings } from "../../api/settings.ts";
import { Refusal } from "../../base/errors.ts";
import { findNamed } from "../../base/known-name.ts";
import { redact } from "../../base/redact.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { StackProfile } from "../../catalog/stack-profile.ts";
import { type Card, cardNamed } from "../../doctor/card.ts";
import { examineHost } from "../../doctor/examine-host.ts";
import { examineText } from "../../doctor/examine-text.ts";
import type { Diagnosis } from "../../doctor/finding.ts";
import { surveyHost } from "../../doctor/host/survey-host.ts";
import { type Knowledge, loadKnowledge } from "../../doctor/knowledge.ts";
import { doctorReport } from "../../doctor/report.ts";
import { formatDiagnosis, summaryOf } from "../../doctor/summary.ts";
import { type HostFacts, type HostGpu, noHost } from "../../host/host-facts.ts";
import { readHostFacts } from "../../host/read-host-facts.ts";
import { readPaste } from "../../host/read-paste.ts";
import { chooseCard } from "../../plan/choose-card.ts";
import type { Outcome } from "../command.ts";

const doctorFlags = z.object({
  from: z.string().optional(),
  gpu: z.string().optional(),
  stack: z.string().optional(),
  report: z.boolean().default(false),
});

export const examples: string[] = [
  "gpuenv doctor",
  "clinfo 2>&1 | gpuenv doctor --from -",
  "gpuenv doctor --from log.txt --gpu rx580",
  "gpuenv doctor --report",
];

export function declare(command: Command): void {
  command
    .option("--from <file>", "read pasted clinfo, rocminfo, dmesg or a program's log; - is standard input")
    .option("--gpu <name>", "the card that the text came from, or the host's card to check")
    .option("--stack <name>", "the stack that the card should run; what it does not need is no error")
    .option("--report", "print Markdown for a bug report, with no user or host names");
}

export async function execute(context: Context, rawFlags: unknown): Promise<Outcome> {
  const flags = doctorFlags.parse(rawFlags);
  const { settings } = context;
  const catalog = await context.catalog();
  const knowledge = await loadKnowledge(catalog, settings.profilesFolder);
  const stack =
    flags.stack === undefined ? undefined : findNamed("stack", flags.stack, catalog.stacks, ({ name }) => name);

  let host: HostFacts | undefined;
  let diagnosis: Diagnosis;
  if (flags.from === undefined) {
    host = readHostFacts(settings.sysroot, catalog);
    diagnosis = diagnoseHost(hostCard(flags.gpu, catalog, host), host, stack, settings, knowledge);
  } else {
    const card = flags.gpu === undefined ? undefined : pastedCard(flags.gpu, catalog);
    if (flags.from === "-" && process.stdin.isTTY) context.reporter.note("Paste the text, then press Ctrl-D.");
    diagnosis = examineText(await readPaste(flags.from, process.stdin), card, knowledge, stack?.needsKfd);
  }

  if (flags.report) diagnosis = withoutNames(diagnosis, settings);
  const report = flags.report ? doctorReport(diagnosis, host) : undefined;
  return {
    text: report ?? formatDiagnosis(diagnosis, settings.colour && process.stdout.isTTY),
    json: { ...diagnosis, recognised: diagnosis.status !== "unrecognised", summary: summaryOf(diagnosis), report },
    status: diagnosis.status === "failing" ? 1 : 0,
  };
}

function diagnoseHost(
  gpu: HostGpu | undefined,
  host: HostFacts,
  stack: StackProfile | undefined,
  { sysroot, env }: Settings,
  knowledge: Knowledge,
): Diagnosis {
  if (gpu) return examineHost(surveyHost(sysroot, env, host, gpu), knowledge, stack);
  const [old] = host.gpus;
  return {
    status: "no-amd-gpu",
    card: old && { name: old.name, gfx: null, slot: old.slot },
    programs: [],
    findings: [],
  };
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
  const parts = diagnosis.findings.flatMap(({ evidence, fix }) => [evidence, fix]);
  const clean = redact(parts.join("\n\0\n"), ownIdentity(env)).split("\n\0\n");
  const findings = diagnosis.findings.map((finding, index) => ({
    ...finding,
    evidence: clean[2 * index] ?? "",
    fix: clean[2 * index + 1] ?? "",
  }));
  return { ...diagnosis, findings };
}
