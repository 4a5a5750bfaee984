import { readFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf, keyOf } from "../../base/digest.ts";
import type { Observation } from "../../host/observations.ts";
import type { RunRequest } from "../../runtime/runtime.ts";
import { rootOf } from "../../store/store.ts";
import type { Progress } from "../progress.ts";
import type { Settings } from "../settings.ts";

// Loading the planner and planning take longer than starting the sandbox does. So `run` keeps what they gave, with
// all that they looked at, and the next run with the same flags in the same folder uses it while none of that changes.

export interface Repeat {
  /** Of the variables and the user. */
  caller: string;
  observations: Observation[];
  messages: Progress[];
  /** What was held in the store and in the data folder, as `section/key`. */
  leases: { cache: string[]; data: string[] };
  /** Keys among the store's roots. */
  roots: { image: string; tools: string };
  request: Omit<RunRequest, "command">;
  /** Variables that the command gets from the host. They may hold passwords, so their values are not kept. */
  passed: string[];
  onCard: boolean;
}

export function repeatKey(flags: string[], { cwd }: Settings): string {
  return keyOf(flags, cwd, process.argv[1]);
}

export function callerKey({ env }: Settings): string {
  // A shell changes these from one command to the next.
  const { _, OLDPWD, SHLVL, ...steady } = env;
  return keyOf(steady, process.version, process.getuid?.(), process.getgid?.(), process.getgroups?.());
}

/** A hash of the text and the text, which takes a tenth of the time that a schema would. */
export function formatRepeat(repeat: Repeat): string {
  const text = JSON.stringify(repeat);
  return `${digestOf(text)}\n${text}`;
}

export function readRepeat(flags: string[], settings: Settings): Repeat | undefined {
  try {
    const file = join(rootOf(settings.storeFolder), "repeats", repeatKey(flags, settings));
    const [digest, text = ""] = readFileSync(file, "utf8").split("\n");
    return digest === digestOf(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
