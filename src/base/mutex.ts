import { createHash } from "node:crypto";
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { setTimeout } from "node:timers/promises";
import { systemCode } from "./errors.ts";

/**
 * Runs `work` while nobody else does so under the same name. The lock is an abstract socket, which the kernel
 * frees however its owner dies. It only saves work: the store's writes are atomic without it.
 */
export async function exclusively<T>(
  name: string,
  work: () => Promise<T>,
  { onWait, signal }: { onWait?(): void; signal?: AbortSignal } = {},
): Promise<T> {
  if (process.platform !== "linux") return work();
  const address = `\0gpuenv-${createHash("sha256").update(name).digest("hex")}`;
  let release = await tryToHold(address);
  if (!release) onWait?.();
  while (!release) {
    await new Promise((resolve) => connect({ path: address, signal }).on("error", resolve).on("close", resolve));
    await setTimeout(Math.random() * 10, undefined, { signal });
    release = await tryToHold(address);
  }
  try {
    return await work();
  } finally {
    release();
  }
}

async function tryToHold(address: string): Promise<(() => void) | undefined> {
  const waiters: Socket[] = [];
  const server = createServer((waiter) => waiters.push(waiter.on("error", () => {})));
  try {
    await once(server.listen(address), "listening");
  } catch (error) {
    if (systemCode(error) === "EADDRINUSE") return undefined;
    throw error;
  }
  return () => {
    server.close();
    for (const waiter of waiters) waiter.destroy();
  };
}
