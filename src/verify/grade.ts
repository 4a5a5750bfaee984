import { isEmulated, type Level, levelNames, levels } from "../catalog/levels.ts";
import type { Check, Observations, Report } from "./report.ts";

/** One of the driver's checks needs what the emulator lacks. That is nobody's failure, and the level's no pass. */
export function isDriverGap({ app, status, detail }: Check): boolean {
  return app === undefined && status === "skip" && detail.startsWith("a gap in the emulator");
}

export function passedAt(checks: Check[], level: Level): boolean {
  const own = checks.filter((check) => check.level === level);
  return (
    own.some(({ status }) => status === "pass") && !own.some((check) => check.status === "fail" || isDriverGap(check))
  );
}

/** With the card in the host, `hardware` decides alone. Otherwise nothing may fail, and something must pass. */
export function grade(observations: Observations, cardIsPresent: boolean, required?: Level): Report {
  const { checks } = observations;
  const evidence = levelNames.filter((level) => passedAt(checks, level));
  const ok = cardIsPresent
    ? passedOnCard({ evidence })
    : evidence.length > 0 && checks.every(({ status }) => status !== "fail");
  return { ...observations, ok: ok && meets(evidence, required), evidence };
}

/** The required level has passed, or a stronger one. */
export function meets(evidence: Level[], required: Level | undefined): boolean {
  return !required || evidence.some((level) => levelNames.indexOf(level) <= levelNames.indexOf(required));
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
  const isUnemulated = ({ level, status }: Check): boolean => isEmulated(level) && status === "skip";
  const failure =
    checks.find(({ status }) => status === "fail") ?? checks.find(isDriverGap) ?? checks.find(isUnemulated);
  return failure ? `${failure.name} (${failure.level}): ${failure.detail}` : "no check could run";
}
