import { basename } from "node:path";
import type { StackProfile } from "../catalog/stack-profile.ts";
import { cleanPaste } from "../host/clean-paste.ts";
import type { Card } from "./card.ts";
import { diagnose } from "./diagnose.ts";
import { cardOfHost, hostSituation, withKernelLog } from "./examine-host.ts";
import { textSituation, verdictOn } from "./examine-text.ts";
import type { Diagnosis } from "./finding.ts";
import type { RanProgram } from "./host/run-program.ts";
import type { HostSurvey } from "./host/survey-host.ts";
import type { Knowledge } from "./knowledge.ts";
import { quote } from "./observations.ts";
import type { Situation } from "./situation.ts";
import { ranLine } from "./text/short-lines.ts";

/** Where the command ran. A host with no AMD card has no survey, and at most a card that the user has named. */
export interface Machine {
  survey?: HostSurvey;
  /** The kernel's log once the command had ended. */
  laterKernelLog?: string;
  card?: Card;
}

/** Diagnoses what a command printed, together with the host's facts and with what the kernel logged meanwhile. */
export function examineCommand(
  ran: RanProgram,
  machine: Machine,
  knowledge: Knowledge,
  stack?: StackProfile,
): Diagnosis {
  const { survey, laterKernelLog = "", card } = machine;
  const { status, signal, interrupted, output } = ran;
  const earlier = survey?.kernelLog ?? "";
  // A log that has wrapped round no longer starts as it did, and then all of it may be new.
  const logged = laterKernelLog.startsWith(earlier) ? laterKernelLog.slice(earlier.length) : laterKernelLog;
  const ending = signal && !interrupted ? `(the command was ended by ${signal})` : "";
  const text = [ranLine(basename(ran.program)), output, ending, logged].join("\n");

  const situationWith = (log: string): Situation => ({
    ...(survey
      ? hostSituation(survey, `${text}\n${log}`, knowledge, stack)
      : textSituation(text, card, knowledge, stack)),
    ranByUser: true,
  });
  const own = situationWith("");
  const findingsFrom = (log: string) => diagnose(log ? situationWith(log) : own, knowledge);
  const verdict = verdictOn(own, survey ? withKernelLog(survey, findingsFrom) : findingsFrom(""), knowledge);
  const diagnosis = { ...verdict, card: survey ? cardOfHost(survey) : verdict.card, command: { status, interrupted } };

  if (verdict.status === "failing" || verdict.status === "unexplained") return diagnosis;
  if (status !== 0 && !interrupted) {
    const lastLines = cleanPaste(output.slice(-4000)).split("\n").filter(Boolean).slice(-4);
    return { ...diagnosis, status: "unexplained", failure: quote(...lastLines, ending) || undefined };
  }
  // The host's driver has taken the card whatever the command did.
  const reachedCard = own.seen.has({ fact: "gpu-works" }) || own.seen.has({ fact: "hsa-gpu" });
  return { ...diagnosis, status: reachedCard ? "working" : "inconclusive" };
}
