import { existsSync } from "node:fs";
import { keyOf } from "../base/digest.ts";
import type { Ingredients } from "../plan/recipe.ts";
import { debianSource } from "../sources/debian/debian-source.ts";
import type { DebianPart } from "../sources/debian/locked-packages.ts";
import { pypiSource } from "../sources/pypi/pypi-source.ts";
import type { Resolving } from "../sources/source.ts";
import type { Store } from "../store/store.ts";
import { choiceOf, inputsOf, type Lock } from "./lock.ts";

/**
 * Resolves the packages, keeping to the versions in `like` as far as the sources still have them. With `debian`, only
 * the wheels are resolved, on those packages.
 */
export async function resolveLock(
  ingredients: Ingredients,
  resolving: Resolving,
  like?: Lock,
  debian?: DebianPart,
): Promise<Lock> {
  const { lock } = await import("./lock-schema.ts");
  const below = debian ?? (await debianSource.resolve(ingredients, resolving, like, undefined));
  const { python } = await pypiSource.resolve(ingredients, resolving, like, below);
  return lock.parse({ ...below, choice: choiceOf(ingredients), inputs: inputsOf(ingredients), python });
}

/** Locks that were resolved on this machine. They are kept, so that the next run gives the same image with no network. */
export class StoredLock {
  private readonly key: string;

  constructor(
    private readonly store: Store,
    ingredients: Ingredients,
    like: Lock | undefined,
  ) {
    this.key = keyOf(
      choiceOf(ingredients),
      inputsOf(ingredients),
      like?.inputs,
      like?.date,
      ...(like?.python ? [like.python] : []),
    );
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
