import type { StackProfile } from "../catalog/stack-profile.ts";
import type { Card } from "./card.ts";
import { diagnose } from "./diagnose.ts";
import { fails } from "./examine-host.ts";
import type { Diagnosis, Finding } from "./finding.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Observations } from "./observations.ts";
import type { Situation } from "./situation.ts";
import { readText } from "./text/read-text.ts";

const mostQuotedLines = 4;

/** Diagnoses pasted output. It may come from any machine, so nothing about this host counts. */
export function examineText(
  text: string,
  given: Card | undefined,
  knowledge: Knowledge,
  stack?: StackProfile,
): Diagnosis {
  const situation = textSituation(text, given, knowledge, stack);
  return verdictOn(situation, diagnose(situation, knowledge), knowledge);
}

export function textSituation(
  text: string,
  given: Card | undefined,
  knowledge: Knowledge,
  stack?: StackProfile,
): Situation {
  const { seen, card } = readText(text, given, knowledge, stack);
  // Text that hints at two distributions, as a container's beside its host's, gets the commands of all.
  const [distribution, rival] = knowledge.distributions.filter(({ recognise }) =>
    recognise.some((clue) => seen.has(clue)),
  );
  return {
    seen,
    card,
    distribution: rival ? undefined : distribution,
    onHost: false,
    kfdMatters: stack?.needsKfd ?? true,
  };
}

/** What a text comes to, with these findings. */
export function verdictOn({ seen, card }: Situation, findings: Finding[], knowledge: Knowledge): Diagnosis {
  const programs = knowledge.programs
    .filter(({ recognise }) => recognise.some((clue) => seen.has(clue)))
    .map(({ name }) => name);
  const found = { card: card && { name: card.name, gfx: card.profile?.gfx ?? null }, programs, findings };
  if (fails(findings)) return { status: "failing", ...found };
  const failure = failureIn(seen);
  if (failure) return { status: "unexplained", ...found, failure };
  if (programs.length === 0 && findings.length === 0) return { status: "unrecognised", ...found };
  return { status: seen.has({ fact: "driver-works" }) ? "working" : "inconclusive", ...found };
}

/** Programs that work complain too, so a mere complaint counts only where no driver has taken the card. */
function failureIn(seen: Observations): string {
  const complaints = seen.has({ fact: "driver-works" }) ? [] : seen.find({ fact: "complaint" });
  const lines = [...seen.find({ fact: "failure" }), ...complaints].map(({ evidence }) => evidence);
  return [...new Set(lines)].slice(0, mostQuotedLines).join("\n");
}
