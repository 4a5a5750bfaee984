import type { Reporter } from "../base/reporter.ts";
import type { Level } from "../catalog/levels.ts";
import { levels, standIns } from "../catalog/levels.ts";
import { type AppCheckOptions, checkApps } from "./app-checks.ts";
import { grade } from "./grade.ts";
import { runAtLevel, type Subject } from "./level-run.ts";
import type { Observations, Report } from "./report.ts";
import { readSmokeOutput } from "./smoke-output.ts";

export interface VerifyOptions extends AppCheckOptions {
  /** The weakest level that will do. */
  require?: Level;
  benchmark?: boolean;
}

// The smoke program limits each check itself. This catches a driver that takes the whole program down with it.
const levelLimitSeconds = 900;

export async function runChecks(subject: Subject, reporter: Reporter, options: VerifyOptions = {}): Promise<Report> {
  const { card, cardName } = subject.plan;
  const status = options.require ? "fail" : "skip";
  const checkDriver = async (level: Level): Promise<Observations> => {
    if (levels[level].usesCard && !card)
      return { checks: [{ name: "device", level, status, detail: `this host has no ${cardName}` }], devices: [] };
    const task = reporter.start(`checking at the ${level} level`);
    return observeLevel(subject, level, options).finally(task.end);
  };
  const observe = async (level: Level): Promise<Observations> => {
    const smoke = await checkDriver(level);
    return { ...smoke, checks: [...smoke.checks, ...(await checkApps(subject, level, smoke, reporter, options))] };
  };
  // The card goes first and alone, so that nothing disturbs its timings.
  const hardware = await observe("hardware");
  const all = [hardware, ...(await Promise.all(standIns.map(observe)))];
  const checks = all.flatMap((level) => level.checks);
  return grade(
    { checks, devices: all.flatMap((level) => level.devices), benchmark: hardware.benchmark },
    card !== undefined,
  );
}

async function observeLevel(subject: Subject, level: Level, options: VerifyOptions): Promise<Observations> {
  const card = levels[level].usesCard ? subject.plan.card : undefined;
  const command = [
    ...["gpuenv-smoke", "--json", "--on", level],
    ...(card ? ["--slot", card.slot] : []),
    ...(card && options.benchmark ? ["--benchmark"] : []),
    ...(options.timeoutSeconds ? ["--timeout", String(options.timeoutSeconds)] : []),
  ];
  const limit = levelLimitSeconds + 2 * (options.timeoutSeconds ?? 0);
  return readSmokeOutput(await runAtLevel(subject, level, command, limit), level);
}
