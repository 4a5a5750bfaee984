import * as z from "zod";
import { jsonOf } from "../base/json-of.ts";
import { type Level, levels } from "../catalog/levels.ts";
import type { CapturedRun } from "../runtime/capture.ts";
import { benchmark, type Check, check, type Observations, reportedDevice, speed } from "./report.ts";

const smokeLine = z.discriminatedUnion("type", [
  check.extend({ type: z.literal("check") }),
  reportedDevice.extend({ type: z.literal("device") }),
  speed.extend({ type: z.literal("benchmark") }),
]);

/** What `gpuenv-smoke --json` said of one level. A run that ended badly fails, whatever it had printed by then. */
export function readSmokeOutput(run: CapturedRun, level: Level): Observations {
  const lines = run.stdout.split("\n").flatMap((line) => smokeLine.safeParse(jsonOf(line)).data ?? []);
  const checks = lines.flatMap((line) => (line.type === "check" && line.level === level ? [check.parse(line)] : []));
  const devices = lines.flatMap((line) =>
    line.type === "device" && line.level === level ? [reportedDevice.parse(line)] : [],
  );
  const timings = lines.filter(({ type }) => type === "benchmark" && levels[level].usesCard);
  return {
    checks: [...checks, ...unreportedFailure(run, level, checks)],
    devices,
    ...(timings[0] && { benchmark: benchmark.parse(timings[0]), speeds: timings.map((line) => speed.parse(line)) }),
  };
}

function unreportedFailure({ status, stderr, timedOut }: CapturedRun, level: Level, checks: Check[]): Check[] {
  const failure = { name: "smoke", level, status: "fail", log: stderr.slice(-4000) } as const;
  if (timedOut) return [{ ...failure, detail: "gpuenv-smoke did not end within its time limit", fault: "hang" }];
  if (checks.length === 0)
    return [{ ...failure, detail: `gpuenv-smoke ended with status ${status} and reported nothing` }];
  // Status 1 also stands for "nothing but skips".
  const isExplained = checks.some((item) => item.status === "fail") || checks.every((item) => item.status === "skip");
  if (status === 0 || (status === 1 && isExplained)) return [];
  return [{ ...failure, detail: `gpuenv-smoke ended with status ${status}`, fault: "crash" }];
}
