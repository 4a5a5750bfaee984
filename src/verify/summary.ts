import { listOf } from "../base/wording.ts";
import type { Plan } from "../plan/plan.ts";
import type { Check, Report } from "./report.ts";

const claims = {
  hardware: "passed on the card",
  simulated: "lists the simulated card",
  cpu: "passed on the CPU driver",
};

/** A sentence for each app, so that a skip does not hide behind the driver's passes. */
export function appVerdicts({ checks, evidence }: Report, { apps }: Plan): string[] {
  return apps.map(({ name }) => {
    const own = checks.filter(({ app }) => app === name);
    const levelsWith = (status: Check["status"]): Check["level"][] => [
      ...new Set(own.filter((check) => check.status === status).map(({ level }) => level)),
    ];
    const [failed, passed] = [levelsWith("fail"), levelsWith("pass")];
    const sound = passed.filter((level) => !failed.includes(level));
    const parts = [...failed.map((level) => `failed at the ${level} level`), ...sound.map((level) => claims[level])];
    if (parts.length > 0) return `${name} ${listOf(parts, "and")}.`;
    const skip = own.find(({ level }) => evidence.includes(level)) ?? own.at(-1);
    return `${name} was not checked: ${skip?.detail.replace(/^not run: /, "") ?? "its profile has no checks"}.`;
  });
}
