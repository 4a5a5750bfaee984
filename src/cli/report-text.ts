import type { Level } from "../catalog/fields.ts";
import { levelNames } from "../catalog/names.ts";
import type { Plan } from "../plan/plan.ts";
import { driverFailed, failedOnHardware } from "../verify/grade.ts";
import type { Check, Report } from "../verify/report.ts";
import { type Colour, paint } from "./layout.ts";

const statusColours: Record<Check["status"], Colour> = { pass: "green", fail: "red", skip: "yellow" };
const shownLogLines = 12;

export function checksText({ checks }: Report, colour: boolean): string {
  const width = Math.max(...checks.map(({ name }) => name.length));
  const checkLines = ({ name, status, detail, log }: Check): string[] => [
    `  ${paint(status, statusColours[status], colour)}  ${name.padEnd(width)}  ${detail}`,
    ...(log?.trim() ? log.trim().split("\n").slice(-shownLogLines) : []).map((line) => `        | ${line}`),
  ];
  const levelLines = (level: Level): string[] => {
    const own = checks.filter((check) => check.level === level);
    const device = own.find((check) => check.device)?.device;
    return [device ? `${level}: ${device}` : level, ...own.flatMap(checkLines)];
  };
  return levelNames.flatMap(levelLines).join("\n");
}

/** Says what was shown, and no more. */
export function verdict(report: Report, { card, cardName, stack }: Plan): string {
  const { ok, evidence, checks } = report;
  if (card) {
    const where = `on the ${card.name} at ${card.slot}`;
    if (ok) return `Verified on hardware: the kernels ran ${where} and gave the right results.`;
    const onlyApps = failedOnHardware(report).length > 0 && !driverFailed(report);
    return onlyApps
      ? `Failed: ${stack.name} works ${where}, but not every app does.`
      : `Failed: ${stack.name} does not work ${where}.`;
  }
  const noCard = `No card was tested: this host has no ${cardName}, so nothing was verified on hardware.`;
  if (!ok) {
    const failed = checks.filter(({ status }) => status === "fail");
    if (failed.length === 0) return `Failed: no check could run.\n${noCard}`;
    if (failed.every(({ level }) => level === "hardware"))
      return `Failed: --require hardware asks for a card.\n${noCard}`;
    return `Failed: ${failed.length} of the checks did not pass.\n${noCard}`;
  }
  return [
    ...(evidence.includes("simulated")
      ? [`Passed, simulated: ${stack.name} accepts this generation and compiles every kernel for it.`]
      : []),
    ...(evidence.includes("cpu") ? ["Passed, cpu: the kernels give the right results on the stack's CPU driver."] : []),
    noCard,
  ].join("\n");
}
