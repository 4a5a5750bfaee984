import { setTimeout } from "node:timers/promises";
import pLimit from "p-limit";
import type { Reporter } from "../../base/reporter.ts";
import { TransferError } from "../../http/http.ts";

/** How long the archive may go on refusing, with no answer in between. */
const longestRefusalMs = 20 * 60 * 1000;
/** All that is waited for when there is another way. */
const briefWaitMs = 10_000;

/** The snapshot archive's limit on requests. One refusal holds back every request, for as long as the archive asks. */
export class RateLimit {
  private readonly turns = pLimit(4);
  private refusal: { error: TransferError; since: number; until: number; count: number } | undefined;
  private pause: Promise<void> | undefined;
  private waitedMs = 0;

  constructor(
    private readonly reporter: Reporter,
    private readonly signal: AbortSignal,
  ) {}

  async respecting<T>(request: () => Promise<T>, isBrief: boolean): Promise<T> {
    for (;;) {
      const outcome = await this.turns(() => this.attempt(request, isBrief));
      if (outcome) return outcome.result;
    }
  }

  private async attempt<T>(request: () => Promise<T>, isBrief: boolean): Promise<{ result: T } | undefined> {
    if (this.refusal && this.isClosed()) {
      const { error, since, until } = this.refusal;
      const left = until - Date.now();
      if (isBrief ? this.waitedMs + left > briefWaitMs : until - since > longestRefusalMs) throw lasting(error, left);
      this.pause ??= this.wait(left);
      await this.pause;
      return undefined;
    }
    try {
      const result = await request();
      if (!this.isClosed()) this.refusal = undefined;
      return { result };
    } catch (error) {
      if (!(error instanceof TransferError) || !(error.seen.status === 429 || error.seen.retryAfterSeconds))
        throw error;
      this.holdBack(error);
      return undefined;
    }
  }

  private isClosed(): boolean {
    return (this.refusal?.until ?? 0) > Date.now();
  }

  private holdBack(error: TransferError): void {
    const { since = Date.now(), until = 0, count = 0 } = this.refusal ?? {};
    // Requests that were refused together count once.
    const refusals = this.isClosed() ? count : count + 1;
    const seconds = error.seen.retryAfterSeconds || Math.min(2 ** (refusals - 1), 60);
    this.refusal = { error, since, until: Math.max(until, Date.now() + 1000 * seconds), count: refusals };
    this.turns.concurrency = 1;
  }

  private async wait(ms: number): Promise<void> {
    const task = this.reporter.start(`waiting ${Math.round(ms / 1000)} s: the snapshot archive limits its rate`);
    try {
      // A timer may end a moment before the clock has got there.
      await setTimeout(ms + 5, undefined, { signal: this.signal });
      this.waitedMs += ms;
    } finally {
      this.pause = undefined;
      task.end();
    }
  }
}

function lasting({ code, message, seen }: TransferError, leftMs: number): TransferError {
  const more = `it limits its rate, and would take ${Math.ceil(leftMs / 1000)} s more`;
  const hint = "try again later; what has been downloaded is kept";
  return new TransferError({ code, message: `${message}: ${more}`, hint }, { ...seen, isFinal: true });
}
