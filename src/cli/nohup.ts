import { constants } from "node:os";
import { basename } from "node:path";
import { isatty } from "node:tty";
import { linkedName, textOf } from "../host/system-files.ts";
import { processGroups } from "../runtime/process-groups.ts";

// nohup sets SIGHUP to be ignored, and Node.js undoes that before any script runs. So gpuenv goes by its other traces.

const usesTerminal = [0, 1, 2].some(isatty);
const hasTerminal = (): boolean => process.platform === "linux" && processGroups().foreground > 0;
const hadIdleTerminal = !usesTerminal && hasTerminal();

export function isUnderNohup(): boolean {
  if (usesTerminal) return false;
  const inputFlags = /^flags:\s*(\d+)/m.exec(textOf("/proc/self/fdinfo/0") ?? "")?.[1] ?? "0";
  const ignoredByParent = /^SigIgn:\s*(\w+)/m.exec(textOf(`/proc/${process.ppid}/status`) ?? "")?.[1] ?? "0";
  return (
    // A shell names the program that it has started.
    basename(process.env._ ?? "") === "nohup" ||
    // nohup replaces a terminal with an input that cannot be read, and with this file.
    (Number.parseInt(inputFlags, 8) & 3) === 1 ||
    linkedName("/proc/self/fd/1") === "nohup.out" ||
    // A script under nohup.
    (BigInt(`0x${ignoredByParent}`) & (1n << BigInt(constants.signals.SIGHUP - 1))) !== 0n ||
    // A terminal has gone that none of the streams used.
    (hadIdleTerminal && !hasTerminal())
  );
}
