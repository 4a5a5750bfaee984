import { stripVTControlCharacters } from "node:util";
import { isEmulated, type Level, levels } from "../catalog/levels.ts";
import type { CapturedRun } from "../runtime/capture.ts";
import type { Check } from "./report.ts";

export type Verdict = Pick<Check, "status" | "detail" | "fault" | "log">;

// As in Automake's and Meson's tests.
const skipStatus = 77;
// OpenCL has no status for a lost device, but Mesa and ROCm print one of these.
const signsOfReset = /context is lost|GPU reset|GPU Hang|HW Exception|ErrorDeviceLost/i;

const emulatorStop = /gpuenv-emulator: (unsupported|fault): (.*)/;

/** What one run of an app's check amounts to. */
export function readAppOutput(run: CapturedRun, level: Level, limitSeconds: number): Verdict {
  const { status, timedOut } = run;
  const [stdout, stderr] = [stripVTControlCharacters(run.stdout), stripVTControlCharacters(run.stderr)];
  const lines = stdout.trim().split("\n");
  const said = lines.pop()?.trim().slice(0, 500);
  const log = [stderr.trim(), ...lines].join("\n").trim().slice(-4000);

  if (timedOut) return { status: "fail", detail: `hung: no answer within ${limitSeconds} s`, fault: "hang", log };
  if (levels[level].usesCard && signsOfReset.test(stdout + stderr))
    return { status: "fail", detail: "the driver lost the card, as after a GPU reset", fault: "reset", log };
  const [, kind, stop] = (isEmulated(level) && status !== 0 && emulatorStop.exec(stderr)) || [];
  if (kind === "unsupported") return { status: "skip", detail: `a gap in the emulator; ${kind}: ${stop}` };
  if (kind) return { status: "fail", detail: `${kind}: ${stop}`, fault: "crash", log };
  if (status === 0) return { status: "pass", detail: said || "it ended with status 0" };
  if (status === skipStatus) return { status: "skip", detail: said || "it cannot run here" };
  const detail = said || `it ended with status ${status}`;
  return { status: "fail", detail, ...(status > 128 && { fault: "crash" }), log };
}
