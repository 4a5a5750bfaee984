import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";

const chunkSize = 1 << 20;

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
    const reused = reuse ? Buffer.allocUnsafe(chunkSize) : undefined;
    for (let position = start; ; ) {
      signal?.throwIfAborted();
      const chunk = reused ?? Buffer.allocUnsafe(chunkSize);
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
