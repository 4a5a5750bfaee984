/** Gravest first. */
export const severities = ["error", "warning", "info"] as const;
export type Severity = (typeof severities)[number];

export interface Finding {
  cause: string;
  title: string;
  severity: Severity;
  /** The evidence fits this cause and others too. */
  guess: boolean;
  /** The lines of the text, or the facts about the host, one a line. */
  evidence: string;
  /** Advice, with each command on an indented line of its own. */
  fix: string;
  sources: string[];
  /** On the likeliest guess: the one command that would tell it from the others. */
  check?: string;
}

export interface Diagnosis {
  /**
   * `failing`: a finding is an error. `unexplained`: the text shows a failure that no cause fits.
   * `inconclusive`: it is a known program's, and shows neither a failure nor a working card.
   */
  status: "failing" | "working" | "unexplained" | "inconclusive" | "unrecognised" | "no-amd-gpu";
  /** The card that the fixes are for. */
  card?: { name: string; gfx: string | null; slot?: string };
  /** The kinds of output that were recognised in pasted text. */
  programs: string[];
  /** Likeliest first. */
  findings: Finding[];
  /** With `unexplained`: the lines that show the failure. */
  failure?: string;
  /** How the command that was run ended, with the status that a shell would give. */
  command?: { status: number; interrupted: boolean };
}
