import { existsSync } from "node:fs";
import { keyOf } from "../base/digest.ts";
import { exclusively } from "../base/mutex.ts";
import { type Ingredients, packageRequest } from "../plan/recipe.ts";
import type { DebianClient } from "../sources/debian/debian-client.ts";
import type { Store } from "../store/store.ts";
import { choiceOf, inputsOf, type Lock, makeLock } from "./lock.ts";

export interface Resolving {
  debian: DebianClient;
  allowExpired: boolean;
}

/** Resolves the packages, keeping to the versions in `like` as far as the archives still have them. */
export async function resolveLock(
  ingredients: Ingredients,
  { debian, allowExpired }: Resolving,
  like?: Lock,
): Promise<Lock> {
  return makeLock(ingredients, await debian.resolve(packageRequest(ingredients), { allowExpired, like }), like);
}

/** Locks that were resolved on this machine. They are kept, so that the next run gives the same image with no network. */
export class StoredLock {
  private readonly store: Store;
  private readonly key: string;

  constructor(store: Store, ingredients: Ingredients, like: Lock | undefined) {
    this.store = store;
    this.key = keyOf(choiceOf(ingredients), inputsOf(ingredients), like?.inputs, like?.date);
  }

  async read(): Promise<Lock | undefined> {
    if (!existsSync(await this.store.lease("locks", this.key))) return undefined;
    const { lock } = await import("./lock-schema.ts");
    return this.store.readRecord("locks", this.key, lock);
  }

  /** The stored lock, unless there is none or it is `stale`. One process resolves, and the others take its answer. */
  obtain(resolve: () => Promise<Lock>, stale?: Lock): Promise<Lock> {
    return exclusively(`${this.store.root}/locks/${this.key}`, async () => {
      const stored = await this.read();
      if (stored && keyOf(stored) !== keyOf(stale)) return stored;
      const { lock } = await import("./lock-schema.ts");
      const fresh = lock.parse(await resolve());
      await this.store.writeRecord("locks", this.key, fresh);
      return fresh;
    });
  }
}
