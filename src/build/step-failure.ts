import { Failure } from "../base/errors.ts";

const shownLines = 25;

/** `doing` is such as "installing rusticl". */
export function stepFailure(doing: string, log: string): Error {
  // As a system error, a full disk gets the same advice wherever it strikes.
  if (/No space left on device|Disk quota exceeded/.test(log)) {
    return Object.assign(new Error(`no space was left while ${doing}`), { code: "ENOSPC" });
  }
  const lines = log.trimEnd().split("\n").slice(-shownLines);
  return new Failure("build-failed", `${doing} failed:\n${lines.map((line) => `  ${line}`).join("\n")}`, {
    hint: /ld-linux-x86-64\.so\.2: Permission denied/.test(log)
      ? "the store must allow programs to run (no noexec mount); set GPUENV_HOME to another folder"
      : "the log's last lines are above; if a package, patch or profile of yours is named there, mend that and run again",
  });
}
