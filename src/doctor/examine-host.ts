import { basename } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import type { StackProfile } from "../catalog/stack-profile.ts";
import { stacksInOrder, supportOf } from "../catalog/support.ts";
import type { HostFacts } from "../host/host-facts.ts";
import { apisIn } from "./asker.ts";
import { cardOf } from "./card.ts";
import type { Distribution } from "./cause-profile.ts";
import { diagnose } from "./diagnose.ts";
import type { Diagnosis, Finding } from "./finding.ts";
import type { HostSurvey } from "./host/survey-host.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Situation } from "./situation.ts";
import { readText } from "./text/read-text.ts";

/** Diagnoses a host, for `stack` or else for the one that its card would use. */
export function examineHost(survey: HostSurvey, knowledge: Knowledge, stack?: StackProfile): Diagnosis {
  const findings = withKernelLog(survey, (log) => diagnose(hostSituation(survey, log, knowledge, stack), knowledge));
  return { status: fails(findings) ? "failing" : "working", card: cardOfHost(survey), programs: [], findings };
}

export const fails = (findings: Finding[]): boolean => findings.some(({ severity }) => severity === "error");

/** The log goes back to the boot. It explains a present failure, and is none by itself. */
export function withKernelLog({ kernelLog }: HostSurvey, findingsFrom: (log: string) => Finding[]): Finding[] {
  const present = findingsFrom("");
  if (!kernelLog) return present;
  const findings = findingsFrom(kernelLog);
  if (fails(present)) return findings;
  return findings.map((finding) => (finding.severity === "error" ? { ...finding, severity: "warning" } : finding));
}

export function cardOfHost({ gpu }: HostSurvey): Diagnosis["card"] {
  return { name: gpu.name, gfx: gpu.profile?.gfx ?? null, slot: gpu.slot };
}

export function hostSituation(survey: HostSurvey, text: string, knowledge: Knowledge, stack?: StackProfile): Situation {
  const card = cardOf(survey.gpu);
  const { seen } = readText(text, card, knowledge, stack, survey.facts);
  const [api, ...others] = apisIn(seen);
  const needsKfd =
    api === "hip" || others.includes("hip") || (api !== "vulkan" && reliesOnKfd(survey, knowledge.catalog));
  const distribution = distributionOf(survey.host, knowledge);
  return { seen, card, distribution, onHost: true, kfdMatters: stack?.needsKfd ?? needsKfd };
}

export function distributionOf({ distribution }: HostFacts, { distributions }: Knowledge): Distribution | undefined {
  const ids = distribution ? [distribution.id, ...distribution.like] : [];
  return ids.flatMap((id) => distributions.filter((each) => each.ids.includes(id)))[0];
}

/** The host's own OpenCL drivers tell which stack is in use. With none, it is the one that the profile prefers. */
function reliesOnKfd({ gpu: { profile }, facts }: HostSurvey, catalog: Catalog): boolean {
  if (!profile) return true;
  const offered = stacksInOrder(catalog, profile).filter(
    (stack) => !stack.notBuilt && supportOf(stack, profile).offered,
  );
  const files = facts.flatMap(({ name, values }) => (name === "icd" ? basename(values?.icdFile ?? "") : []));
  // AMD's packages put the release in the file's name.
  const installed = offered.find(({ icd }) => icd && files.some((file) => file.startsWith(basename(icd, ".icd"))));
  return (installed ?? offered[0])?.needsKfd ?? false;
}
