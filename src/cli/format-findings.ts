import type { Finding, Severity } from "../doctor/finding.ts";
import { headingOf } from "../doctor/summary.ts";
import { type Colour, paint } from "./layout.ts";

const colours: Record<Severity, Colour> = { error: "red", warning: "yellow", info: "green" };

export function formatFindings(findings: Finding[]): string {
  return findings
    .map((finding) => {
      const heading = `${paint(`${finding.severity}:`, colours[finding.severity])} ${headingOf(finding)}`;
      return [heading, ...block("seen:", finding.evidence), ...block("fix:", finding.fix)].join("\n");
    })
    .join("\n\n");
}

export function formatFailure(lines: string): string {
  return [`${paint("unexplained:", "red")} No known cause fits this failure`, ...block("seen:", lines)].join("\n");
}

function block(label: string, text: string): string[] {
  return text.split("\n").map((line, index) => `  ${(index === 0 ? label : "").padEnd(6)}${line}`);
}
