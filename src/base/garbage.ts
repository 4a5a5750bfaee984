import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Below this, a collection is not worth its time. */
const comfortableSize = 150e6;
const allowedGrowth = 1.3;

function heldBytes(): number {
  const statistics = getHeapStatistics();
  return statistics.used_heap_size + statistics.external_memory;
}

let collect: (() => void) | undefined;

function exposeCollector(): () => void {
  setFlagsFromString("--expose-gc");
  const collector: () => void = runInNewContext("gc");
  // The bundles' bytecode is refused under other flags.
  setFlagsFromString("--no-expose-gc");
  return collector;
}

/** Left to itself, V8 lets up to 64 MB of dead buffers pile up, and keeps what a resolution left for the whole build. */
export async function withLittleGarbage<T>(work: Promise<T>): Promise<T> {
  let live = 0;
  const timer = setInterval(() => {
    if (process.memoryUsage.rss() < comfortableSize || heldBytes() < live * allowedGrowth) return;
    collect ??= exposeCollector();
    collect();
    live = heldBytes();
  }, 20);
  return work.finally(() => clearInterval(timer));
}
