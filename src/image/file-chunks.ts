import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";

const chunkSize = 1 << 20;

/** A file from `start` on. The reads are synchronous: with every core busy, a hand-over to the thread pool costs more. */
export async function* readChunks(file: string, start = 0): AsyncGenerator<Buffer> {
  const descriptor = openSync(file, "r");
  try {
    for (let position = start; ; ) {
      const chunk = Buffer.allocUnsafe(chunkSize);
      const length = readSync(descriptor, chunk, 0, chunkSize, position);
      if (length === 0) return;
      position += length;
      yield chunk.subarray(0, length);
      await setImmediate();
    }
  } finally {
    closeSync(descriptor);
  }
}
