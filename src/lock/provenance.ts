import * as z from "zod";
import { keyOf } from "../base/digest.ts";
import type { Reporter } from "../base/reporter.ts";
import type { Ingredients } from "../plan/recipe.ts";
import type { SourceClients } from "../sources/source.ts";
import type { Store } from "../store/store.ts";
import { inputsOf, type Lock, type Provenance } from "./lock.ts";

export type Proving = SourceClients & { store: Store; reporter: Reporter };

/** `inherited`: nothing could show some files, and a release that asked for no proof has fetched them already. */
const verdict = z.object({ standing: z.enum(["shown", "inherited", "trusted"]) });
export type Standing = z.infer<typeof verdict>["standing"];

export interface ProjectLock {
  path: string;
  lock: Lock;
  trustLock?: boolean;
}

/** Throws unless a project's lock is whole and Debian's, or the user has vouched for it. It is examined once. */
export async function requireProvenance(
  subject: ProjectLock,
  ingredients: Ingredients,
  proving: Proving,
  isAnew = false,
): Promise<Provenance> {
  const { store, reporter } = proving;
  const key = keyOf("verdict", subject.lock, inputsOf(ingredients));
  let standing = (await store.readRecord("proofs", key, verdict))?.standing;
  if (isAnew && standing === "inherited") await store.remove("proofs", key);
  if (!standing || isAnew || (standing === "trusted" && !subject.trustLock)) {
    standing = await (await import("./judge-lock.ts")).judgeLock(subject, ingredients, proving);
    await store.writeRecord("proofs", key, { standing });
  }
  if (standing === "trusted")
    reporter.warn(
      `${subject.path} is used because of --trust-lock: it has not been shown to hold Debian's files alone`,
    );
  return standing === "shown" ? "shown" : "trusted";
}
