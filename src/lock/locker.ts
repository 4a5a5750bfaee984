import { existsSync } from "node:fs";
import { keyOf } from "../base/digest.ts";
import type { Ingredients } from "../plan/recipe.ts";
import type { Resolving } from "../sources/source.ts";
import type { Store } from "../store/store.ts";
import { choiceOf, inputsOf, type Lock, sources } from "./lock.ts";

/** Resolves the packages, keeping to the versions in `like` as far as the sources still have them. */
export async function resolveLock(ingredients: Ingredients, resolving: Resolving, like?: Lock): Promise<Lock> {
  const { lock } = await import("./lock-schema.ts");
  const parts = await Promise.all(sources.map((source) => source.resolve(ingredients, resolving, like)));
  return lock.parse(Object.assign({ choice: choiceOf(ingredients), inputs: inputsOf(ingredients) }, ...parts));
}

/** Locks that were resolved on this machine. They are kept, so that the next run gives the same image with no network. */
export class StoredLock {
  private readonly key: string;

  constructor(
    private readonly store: Store,
    ingredients: Ingredients,
    like: Lock | undefined,
  ) {
    this.key = keyOf(choiceOf(ingredients), inputsOf(ingredients), like?.inputs, like?.date);
  }

  async read(): Promise<Lock | undefined> {
    if (!existsSync(await this.store.lease("locks", this.key))) return undefined;
    const { lock } = await import("./lock-schema.ts");
    return this.store.readRecord("locks", this.key, lock);
  }

  /** The stored lock, unless there is none or it is `stale`. One process resolves, and the others take its answer. */
  obtain(resolve: () => Promise<Lock>, stale?: Lock): Promise<Lock> {
    return this.store.exclusively(`${this.store.root}/locks/${this.key}`, async () => {
      const stored = await this.read();
      if (stored && keyOf(stored) !== keyOf(stale)) return stored;
      const fresh = await resolve();
      await this.store.writeRecord("locks", this.key, fresh);
      return fresh;
    });
  }
}
