import { constants } from "node:os";

/** The signals that a command in an environment gets in gpuenv's place. */
export const passedOnSignals = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"] as const;

/** The status that a shell gives for a command that the signal ended. */
export function statusAfter(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** A negative target is a process group. */
export function sendSignal(target: number, signal: NodeJS.Signals): void {
  try {
    process.kill(target, signal);
  } catch {
    // It has just ended, or what is left of a group is another user's, as under sudo.
  }
}
