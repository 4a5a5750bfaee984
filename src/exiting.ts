const longestWaitMs = 20_000;

const awaited = new Map<Promise<unknown>, () => void>();
let exiting = false;

export function isExiting(): boolean {
  return exiting;
}

/** Exits as soon as no work holds it up. The first call's status stands. */
export function exit(status: number): void {
  if (exiting) return;
  if (awaited.size === 0) process.exit(status);
  exiting = true;
  for (const hurry of awaited.values()) hurry();
  const exitNow = (): never => process.exit(status);
  setTimeout(exitNow, longestWaitMs);
  Promise.allSettled(awaited.keys()).then(exitNow);
}

/**
 * For a request that another process finishes even if gpuenv has gone, too late for the "exit" listeners to undo it.
 * Once gpuenv is exiting, `hurry` is called, no work begins, and the caller does not go on.
 */
export async function holdingUpExit<T>(begin: () => Promise<T>, hurry: () => void = () => {}): Promise<T> {
  const forever = new Promise<never>(() => {});
  if (exiting) return forever;
  const work = begin();
  awaited.set(work, hurry);
  await Promise.allSettled([work]);
  awaited.delete(work);
  return exiting ? forever : work;
}
