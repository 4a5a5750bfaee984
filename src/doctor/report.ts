import { gpuenvVersion } from "../base/installation.ts";
import type { HostFacts } from "../host/host-facts.ts";
import type { Diagnosis } from "./finding.ts";
import { describeCard, headingOf, summaryOf } from "./summary.ts";

/** Markdown for a bug report. `host` is left out for pasted text. */
export function doctorReport(diagnosis: Diagnosis, host?: HostFacts): string {
  const { card, programs, findings } = diagnosis;
  const facts = [
    `gpuenv: ${gpuenvVersion}`,
    ...(host ? hostLines(host) : [`Read from: pasted text${programs.length > 0 ? ` (${programs.join(", ")})` : ""}`]),
    ...(card ? [`Diagnosed for: ${describeCard(card)}`] : []),
  ];
  return [
    "## gpuenv doctor",
    facts.map((line) => `- ${line}`).join("\n"),
    summaryOf(diagnosis),
    ...(diagnosis.failure ? [fenced(diagnosis.failure)] : []),
    ...findings.flatMap((finding) => [
      `### ${finding.severity}: ${headingOf(finding)}`,
      fenced(finding.evidence),
      "Suggested fix:",
      fenced(finding.fix),
    ]),
  ].join("\n\n");
}

function hostLines({ distribution, kernel, gpus, otherGpus = [], kfd }: HostFacts): string[] {
  const access = (node?: { accessible: boolean }): string => (node ? (node.accessible ? "open" : "denied") : "absent");
  return [
    `System: ${distribution?.name ?? "unknown"}, Linux ${kernel ?? "unknown"}`,
    ...gpus.map(
      ({ name, deviceId, profile, slot, driver, renderNode, inKfd }) =>
        `GPU: ${describeCard({ name, gfx: profile?.gfx ?? null, slot })}, 1002:${deviceId}, driver ${driver ?? "none"}, render node ${access(renderNode)}, ${inKfd ? "in" : "not in"} KFD`,
    ),
    ...otherGpus.map(({ name, slot }) => `Other GPU: ${name} at ${slot}`),
    `/dev/kfd: ${access(kfd)}`,
  ];
}

/** The fence is longer than any run of backticks inside, so pasted text stays text. */
function fenced(text: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}
