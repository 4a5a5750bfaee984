import { listOf } from "../base/wording.ts";
import { levels } from "../catalog/levels.ts";
import type { Plan } from "../plan/plan.ts";
import { driverFailed, failedOnHardware } from "./grade.ts";
import type { Check, Report } from "./report.ts";

/** A sentence for each app, so that a skip does not hide behind the driver's passes. */
export function appVerdicts({ checks, evidence }: Report, { apps }: Plan): string[] {
  return apps.map(({ name }) => {
    const own = checks.filter(({ app }) => app === name);
    const levelsWith = (status: Check["status"]): Check["level"][] => [
      ...new Set(own.filter((check) => check.status === status).map(({ level }) => level)),
    ];
    const [failed, passed] = [levelsWith("fail"), levelsWith("pass")];
    const sound = passed.filter((level) => !failed.includes(level));
    const parts = [
      ...failed.map((level) => `failed at the ${level} level`),
      ...sound.map((level) => levels[level].showsOfApp),
    ];
    if (parts.length > 0) return `${name} ${listOf(parts, "and")}.`;
    const skip = own.find(({ level }) => evidence.includes(level)) ?? own.at(-1);
    return `${name} was not checked: ${skip?.detail.replace(/^not run: /, "") ?? "its profile has no checks"}.`;
  });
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
    if (failed.every(({ level }) => levels[level].usesCard))
      return `Failed: --require hardware asks for a card.\n${noCard}`;
    return `Failed: ${failed.length} of the checks did not pass.\n${noCard}`;
  }
  return [...evidence.map((level) => `Passed, ${level}: ${levels[level].shows(stack.name)}.`), noCard].join("\n");
}
