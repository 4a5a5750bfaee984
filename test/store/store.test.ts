import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { ownerTag } from "../../src/base/process-owner.ts";
import { Store } from "../../src/store/store.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

const write = (text) => ({ make: async (path) => writeFileSync(path, text) });

describe("Store", () => {
  it("makes an entry once when many ask at once", async () => {
    const home = temporaryFolder();
    let made = 0;
    const make = async (path) => writeFileSync(path, String(++made + (await setTimeout(20, 0))));
    const paths = await Promise.all(Array.from({ length: 8 }, () => new Store(home).obtain("layers", "a", { make })));
    expect([made, new Set(paths).size]).toEqual([1, 1]);
  });

  it("keeps nothing of a failed attempt, and replaces an entry that is not whole", async () => {
    const store = new Store(temporaryFolder());
    const make = async (path) => {
      writeFileSync(path, "half");
      throw new Error("stopped");
    };
    await expect(store.obtain("layers", "a", { make })).rejects.toThrow("stopped");
    expect(readFileSync(await store.obtain("layers", "a", write("one")), "utf8")).toBe("one");
    expect(readFileSync(await store.obtain("layers", "a", { ...write("two"), isWhole: () => false }), "utf8")).toBe(
      "two",
    );
  });

  it("takes a damaged record for a missing one", async () => {
    const store = new Store(temporaryFolder());
    await store.obtain("steps", "a", write('{"size":'));
    expect(await store.readRecord("steps", "a", z.object({ size: z.int() }))).toBeUndefined();
  });

  it("sweeps the folder of a process that has died, and no other", () => {
    const home = temporaryFolder();
    const alive = new Store(home).scratchFolder();
    const dead = join(home, "v1/work", `${ownerTag().replace(/\d+$/, "4194999")}-abcdef`);
    mkdirSync(dead);
    new Store(home).close();
    expect([existsSync(alive), existsSync(dead)]).toEqual([true, false]);
  });
});
