import { listOf } from "../base/wording.ts";
import { levels } from "../catalog/levels.ts";
import type { Plan } from "../plan/plan.ts";
import { driverFailed, failedOnHardware, firstProblem } from "./grade.ts";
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
export function verdict(report: Report, plan: Plan): string {
  const { ok, evidence, checks } = report;
  const { card, cardName, stack } = plan;
  const triedCard = checks.some(({ level }) => levels[level].usesCard);
  if (card && triedCard) {
    const where = `on the ${card.name} at ${card.slot}`;
    if (ok) return `Verified on hardware: the kernels ran ${where} and gave the right results.`;
    const onlyApps = failedOnHardware(report).length > 0 && !driverFailed(report);
    const failure = onlyApps
      ? `Failed: ${stack.name} works ${where}, but not every app does.`
      : `Failed: ${stack.name} does not work ${where}.`;
    return [failure, ...secondOpinion(report, plan)].join("\n");
  }
  const noCard = `No card was tested: ${triedCard ? `this host has no ${cardName}` : "--on chose another level"}, so nothing was verified on hardware.`;
  const passes = evidence.map((level) => `Passed, ${level}: ${levels[level].shows(stack.name)}.`);
  return [...(ok ? passes : [`Failed: ${whyNotOk(report)}.`]), noCard].join("\n");
}

function whyNotOk(report: Report): string {
  const failed = report.checks.filter(({ status }) => status === "fail");
  if (failed.length === 0 && report.evidence.length === 0) return "no check could run";
  if (failed.length === 0) return `--require asks for a level that did not pass: ${firstProblem(report)}`;
  if (failed.every(({ level }) => levels[level].usesCard)) return "--require hardware asks for a card";
  return `${failed.length} of the checks did not pass`;
}

/** A driver that could not even open the card has run no code that the emulator could judge. */
function secondOpinion(report: Report, { emulation, gpu, stack, addOns, apps, packages, forced }: Plan): string[] {
  const failed = failedOnHardware(report).find(({ name }) => !/^(vulkan-)?device$/.test(name));
  if (!failed || !emulation.emulator) return [];
  const lists = { need: addOns.map(({ feature }) => feature), with: apps.map(({ name }) => name), package: packages };
  const flags = Object.entries(lists).flatMap(([flag, names]) => (names.length > 0 ? [`--${flag}`, names.join()] : []));
  return [
    `To tell the stack from this host, run ${failed.name} on the emulator. If it passes there, suspect the kernel, the firmware or the card:`,
    [
      "  gpuenv verify --on emulated --gpu",
      gpu.gfx,
      "--stack",
      stack.name,
      ...flags,
      ...(forced ? ["--force"] : []),
    ].join(" "),
  ];
}
