import type { Level } from "../catalog/levels.ts";
import { levelNames, levels } from "../catalog/levels.ts";
import type { Check, Observations, Report } from "./report.ts";

export function passedAt(checks: Check[], level: Level): boolean {
  const statuses = checks.filter((check) => check.level === level).map(({ status }) => status);
  return statuses.includes("pass") && !statuses.includes("fail");
}

/** With the card in the host, `hardware` decides alone. Otherwise nothing may fail, and something must pass. */
export function grade(observations: Observations, cardIsPresent: boolean): Report {
  const { checks } = observations;
  const evidence = levelNames.filter((level) => passedAt(checks, level));
  const ok = cardIsPresent
    ? passedOnCard({ evidence })
    : evidence.length > 0 && checks.every(({ status }) => status !== "fail");
  return { ...observations, ok, evidence };
}

export function failedOnHardware({ checks }: Observations): Check[] {
  return checks.filter(({ level, status }) => levels[level].usesCard && status === "fail");
}

/** The driver's own checks failed on the card, and not only an app's. */
export function driverFailed(observations: Observations): boolean {
  return failedOnHardware(observations).some(({ app }) => app === undefined);
}

/** The card may be in a bad state, and may drive the desktop: nothing more should run on it. */
export function hungOrWasReset(observations: Observations): boolean {
  return failedOnHardware(observations).some(({ fault }) => fault === "hang" || fault === "reset");
}

export function passedOnCard({ evidence }: Pick<Report, "evidence">): boolean {
  return evidence.some((level) => levels[level].usesCard);
}

/** Why a report is not ok, in a line. */
export function firstProblem({ checks }: Observations): string {
  const failure = checks.find(({ status }) => status === "fail");
  return failure ? `${failure.name} (${failure.level}): ${failure.detail}` : "no check could run";
}
