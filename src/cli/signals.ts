import type { Started } from "../api/index.ts";
import { passedOnSignals, statusAfter } from "../base/signals.ts";
import type { Outcome } from "./command.ts";
import { isUnderNohup } from "./nohup.ts";

let isForwarding = false;

const isIgnored = (name: NodeJS.Signals): boolean => name === "SIGHUP" && isUnderNohup();

/** Calls `stop` with the status to exit with, except while a command gets the signals. The result undoes this. */
export function onInterruption(stop: (status: number) => void): () => void {
  const names = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  const listener = (name: NodeJS.Signals): unknown => isForwarding || isIgnored(name) || stop(statusAfter(name));
  for (const name of names) process.on(name, listener);
  return () => {
    for (const name of names) process.off(name, listener);
  };
}

/** Waits for a command, which gets the signals that are sent to gpuenv meanwhile. */
export async function attend({ signal, wait }: Pick<Started, "signal" | "wait">): Promise<Outcome> {
  isForwarding = true;
  for (const name of passedOnSignals) process.on(name, () => isIgnored(name) || signal(name));
  return { status: await wait() };
}

// The command was not there, or somebody stopped it. A crash, such as SIGABRT after a memory fault, may be the card's.
const stopped = (["SIGHUP", "SIGINT", "SIGQUIT", "SIGKILL", "SIGPIPE", "SIGTERM"] as const).map(statusAfter);
const notTheCards = [0, 126, 127, ...stopped];

/** As `attend`, with a pointer to doctor after a failure on the card. */
export async function attendCommand(started: Pick<Started, "signal" | "wait" | "onCard">): Promise<Outcome> {
  const { status = 0 } = await attend(started);
  if (!started.onCard || notTheCards.includes(status)) return { status };
  return { status, complaint: "hint:  if the card is at fault, see why: gpuenv run … 2>&1 | gpuenv doctor --from -\n" };
}
