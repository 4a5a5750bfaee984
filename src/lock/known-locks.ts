import { readdirSync } from "node:fs";
import { join } from "node:path";
import { shippedPath } from "../base/installation.ts";
import type { Store } from "../store/store.ts";
import type { Lock } from "./lock.ts";
import { readLockFile } from "./lock-file.ts";
import { lock } from "./lock-schema.ts";

/** The locks whose files are known to be Debian's: shipped now or by an earlier release, resolved here, or shown here. */
export async function knownLocks(store: Store): Promise<Lock[]> {
  const locks: Lock[] = [];
  for (const folder of [shippedPath("images/locks"), shippedPath("images/released-locks")]) {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".lock"));
    for (const name of names) locks.push(...(await readLockFile(join(folder, name))).environments);
  }
  for (const section of ["locks", "proofs"] as const) {
    for (const key of readdirSync(join(store.root, section)).filter((name) => /^[0-9a-f]{64}$/.test(name))) {
      const stored = await store.readRecord(section, key, lock);
      if (stored) locks.push(stored);
    }
  }
  return locks;
}
