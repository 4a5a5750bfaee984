import type * as z from "zod";
import { keyOf } from "../base/digest.ts";
import { normalRequirements } from "../plan/python.ts";
import type { Ingredients } from "../plan/recipe.ts";
import { debianSource } from "../sources/debian/debian-source.ts";
import { pypiSource } from "../sources/pypi/pypi-source.ts";
import type { Choice } from "./choice.ts";
import type { lock } from "./lock-schema.ts";

export type Lock = z.infer<typeof lock>;

/** `trusted` is a project's lock that was not shown to be Debian's: its programs may be anybody's. */
export type Provenance = "shown" | "trusted";

/** A lock is what these have resolved, side by side. */
export const sources = [debianSource, pypiSource];

export function choiceOf({ stack, addOns, apps, packages, pip = [] }: Ingredients): Choice {
  return {
    stack: stack.name,
    addOns: addOns.map(({ feature }) => feature),
    apps: apps.map(({ name }) => name),
    packages,
    ...(pip.length > 0 && { pip: normalRequirements(pip) }),
  };
}

export function inputsOf(ingredients: Ingredients): string {
  return keyOf(...sources.map((source) => source.requestOf(ingredients)).filter((request) => request !== undefined));
}

/** The bytes that a build with an empty store downloads. */
export function downloadSize(lock: Lock): number {
  const files = sources.flatMap((source) => source.filesIn(lock));
  return [...new Map(files.map(({ sha256, size }) => [sha256, size])).values()].reduce((sum, size) => sum + size, 0);
}
