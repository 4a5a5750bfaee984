import { setMaxListeners } from "node:events";

/** How long closing waits for work that another process holds up, such as an engine that is making a container. */
const longestWaitMs = 20_000;

/** The lifetime of one use case. Its signal reaches all that the use case starts, and closing waits for all of it. */
export class Scope {
  private readonly controller = new AbortController();
  private readonly pending = new Set<Promise<unknown>>();
  private readonly cleanUps: (() => unknown)[] = [];
  readonly signal: AbortSignal = this.controller.signal;

  constructor() {
    setMaxListeners(0, this.signal);
  }

  /** `close` waits for this work before it cleans up. */
  track<T>(work: Promise<T>): Promise<T> {
    const settled: Promise<unknown> = Promise.allSettled([work]).then(() => this.pending.delete(settled));
    this.pending.add(settled);
    return work;
  }

  /** `close` stops this, and waits for its end. */
  own<T extends { ended: Promise<unknown>; kill(): void }>(running: T): T {
    const kill = (): void => running.kill();
    if (this.signal.aborted) kill();
    this.signal.addEventListener("abort", kill);
    this.track(running.ended.finally(() => this.signal.removeEventListener("abort", kill)));
    return running;
  }

  /** For `close` to do last, the latest first. */
  defer(cleanUp: () => unknown): void {
    this.cleanUps.unshift(cleanUp);
  }

  async close(): Promise<void> {
    this.controller.abort();
    let timer: NodeJS.Timeout | undefined;
    const limit = new Promise((resolve) => {
      timer = setTimeout(resolve, longestWaitMs);
    });
    await Promise.race([this.settle(), limit]);
    clearTimeout(timer);
    for (const cleanUp of this.cleanUps.splice(0)) await cleanUp();
  }

  private async settle(): Promise<void> {
    while (this.pending.size > 0) await Promise.all(this.pending);
  }
}
