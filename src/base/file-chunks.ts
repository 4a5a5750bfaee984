import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";

const [leastSize, chunkSize] = [1 << 12, 1 << 20];

interface Reading {
  start?: number;
  /** Each chunk overwrites the last. New ones pile up faster than they are collected, if the reader is quick. */
  reuse?: boolean;
  signal?: AbortSignal;
}

/** A file's content. The reads are synchronous: with every core busy, a hand-over to the thread pool costs more. */
export async function* readChunks(
  file: string,
  { start = 0, reuse = false, signal }: Reading = {},
): AsyncGenerator<Buffer> {
  const descriptor = openSync(file, "r");
  try {
    // V8 collects garbage by the bytes that buffers take, so a small file gets a small one.
    const size = Math.min(chunkSize, Math.max(fstatSync(descriptor).size - start, leastSize));
    const reused = reuse ? Buffer.allocUnsafe(size) : undefined;
    for (let position = start; ; ) {
      signal?.throwIfAborted();
      const chunk = reused ?? Buffer.allocUnsafe(size);
      const length = readSync(descriptor, chunk, 0, size, position);
      if (length === 0) return;
      position += length;
      yield chunk.subarray(0, length);
      await setImmediate();
    }
  } finally {
    closeSync(descriptor);
  }
}
