import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, it, vi } from "vitest";
import { withLittleGarbage } from "../../src/base/garbage.ts";

afterEach(() => vi.restoreAllMocks());

const processOfSize = (bytes) => vi.spyOn(process.memoryUsage, "rss").mockReturnValue(bytes);

/** Only a full collection clears a weak reference. */
async function isCollectedDuring(wrap) {
  const garbage = new WeakRef({});
  await wrap(sleep(100));
  return garbage.deref() === undefined;
}

it("collects garbage beside the work of a large process, and not of a small one", async () => {
  processOfSize(160e6);
  expect(await isCollectedDuring(withLittleGarbage)).toBe(true);
  processOfSize(140e6);
  expect(await isCollectedDuring(withLittleGarbage)).toBe(false);
});

it("stops looking when the work ends, even in failure", async () => {
  const size = processOfSize(160e6);
  await expect(withLittleGarbage(Promise.reject(new Error("failed")))).rejects.toThrow("failed");
  await sleep(100);
  expect(size).not.toHaveBeenCalled();
});
