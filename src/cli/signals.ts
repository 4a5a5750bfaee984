import type { Started } from "../api/index.ts";
import { passedOnSignals, statusAfter } from "../base/signals.ts";
import type { Outcome } from "./command.ts";

let isForwarding = false;

/** Calls `stop` with the status to exit with, except while a command gets the signals. */
export function onInterruption(stop: (status: number) => void): void {
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(name, () => isForwarding || stop(statusAfter(name)));
}

/** Waits for a command, which gets the signals that are sent to gpuenv meanwhile. */
export async function attend({ signal, wait }: Pick<Started, "signal" | "wait">): Promise<Outcome> {
  isForwarding = true;
  for (const name of passedOnSignals) process.on(name, signal);
  return { status: await wait() };
}
