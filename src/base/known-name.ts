import { Refusal } from "./errors.ts";
import { nearNames } from "./near-names.ts";
import { listOf } from "./wording.ts";

/** The item that the user named, in any case; else a refusal with the near names. */
export function findNamed<T extends string | { name: string }>(kind: string, typed: string, items: readonly T[]): T {
  const nameOf = (item: string | { name: string }): string => (typeof item === "string" ? item : item.name);
  const found = items.find((item) => nameOf(item) === typed.trim().toLowerCase());
  if (found) return found;
  const names = items.map(nameOf);
  const near = nearNames(typed, names);
  throw new Refusal(`unknown-${kind}`, `there is no ${kind} named ${JSON.stringify(typed)}`, {
    hint: near.length > 0 ? `did you mean ${listOf(near, "or")}?` : `choose from ${listOf(names, "and")}`,
  });
}
