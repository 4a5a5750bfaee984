import { setTimeout } from "node:timers/promises";
import { messageOf } from "../base/errors.ts";
import type { Reporter } from "../base/reporter.ts";

const tries = 5;

export interface RetryRules {
  /** For an error that may pass, the seconds that the server asked to wait, or 0. */
  askedPause(error: unknown): number | undefined;
  longestPauseSeconds: number;
  reporter: Reporter;
}

/** Tries again after a fault that may pass, with growing pauses. */
export async function retrying<T>(work: () => Promise<T>, rules: RetryRules): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      const asked = rules.askedPause(error);
      if (asked === undefined || attempt === tries) throw error;
      rules.reporter.note(`${messageOf(error)}; trying again`);
      await setTimeout(1000 * Math.min(rules.longestPauseSeconds, Math.max(0.25 * 2 ** (attempt - 1), asked)));
    }
  }
}
