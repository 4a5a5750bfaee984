import { GpuenvError } from "../base/errors.ts";
import type { Reporter } from "../base/reporter.ts";
import { isEmulated, type Level, levelNames, levels } from "../catalog/levels.ts";
import { type AppCheckOptions, checkApps, type LevelSeen } from "./app-checks.ts";
import { grade } from "./grade.ts";
import { type LevelAccess, levelAccess, runCheck, type Subject } from "./level-run.ts";
import type { Observations, Report } from "./report.ts";
import { readSmokeOutput } from "./smoke-output.ts";

export interface VerifyOptions extends AppCheckOptions {
  /** The weakest level that will do. */
  require?: Level;
  /** The one level to check. */
  on?: Level;
  benchmark?: boolean;
}

// The smoke program limits each check itself. This catches a driver that takes the whole program down with it.
const levelLimitSeconds = 900;
const wrongUsage = 2;

export async function runChecks(subject: Subject, reporter: Reporter, options: VerifyOptions = {}): Promise<Report> {
  const { card } = subject.plan;
  const observe = async (level: Level): Promise<Observations> => {
    const seen = await checkDriver(subject, level, reporter, options);
    return { ...seen.smoke, checks: [...seen.smoke.checks, ...(await checkApps(subject, seen, reporter, options))] };
  };
  // A card that is there decides alone, so the emulator is not built for it.
  const chosen = options.on ? [options.on] : levelNames.filter((level) => !(card && isEmulated(level)));
  const all: Observations[] = [];
  // The card goes first and alone, so that nothing disturbs its timings.
  for (const usesCard of [true, false])
    all.push(...(await Promise.all(chosen.filter((level) => levels[level].usesCard === usesCard).map(observe))));
  const observations = {
    checks: all.flatMap(({ checks }) => checks),
    devices: all.flatMap(({ devices }) => devices),
    benchmark: all[0]?.benchmark,
    speeds: all[0]?.speeds,
  };
  return grade(observations, card !== undefined && chosen.some((level) => levels[level].usesCard), options.require);
}

async function checkDriver(
  subject: Subject,
  level: Level,
  reporter: Reporter,
  options: VerifyOptions,
): Promise<LevelSeen> {
  const { card, cardName, emulation } = subject.plan;
  const { usesCard } = levels[level];
  const absent = (detail: string): LevelSeen => {
    const status = usesCard && options.require === level ? "fail" : "skip";
    return { level, smoke: { checks: [{ name: "device", level, status, detail }], devices: [] } };
  };
  if (usesCard && !card) return absent(`this host has no ${cardName}`);
  if (isEmulated(level) && !emulation.emulator) return absent(emulation.gap);
  if (!usesCard && !isEmulated(level) && !subject.plan.levelEnv[level])
    return absent(`this stack has no ${levels[level].takes}${levels[level].executes ? "" : " for this card"}`);
  let access: LevelAccess;
  try {
    access = await levelAccess(subject, level);
  } catch (error) {
    if (!(error instanceof GpuenvError)) throw error;
    return absent(`the emulator could not be built: ${error.message}`);
  }

  const command = [
    ...["gpuenv-smoke", "--json", "--on", level],
    ...(usesCard && card ? ["--slot", card.slot, ...(options.benchmark ? ["--benchmark"] : [])] : []),
    ...(options.timeoutSeconds ? ["--timeout", String(options.timeoutSeconds)] : []),
  ];
  // The smoke program switches a stand-in on by itself, with variables that the image has for all but the emulator.
  const env = usesCard || isEmulated(level) ? access.env : {};
  const task = reporter.start(`checking at the ${level} level`);
  const limit = levelLimitSeconds + 2 * (options.timeoutSeconds ?? 0);
  const run = await runCheck(subject, { ...access, env }, command, limit).finally(task.end);
  if (isEmulated(level) && run.status === wrongUsage && run.stdout === "")
    return absent("this image was published before there was an emulator; gpuenv build makes one that can use it");
  return { level, access, smoke: readSmokeOutput(run, level) };
}
