import type * as z from "zod";
import { keyOf } from "../base/digest.ts";
import { type Ingredients, packageRequest } from "../plan/recipe.ts";
import type { LockedFile, LockedPackage, Resolution } from "../sources/debian/locked-packages.ts";
import type { lock } from "./lock-schema.ts";

export type Lock = z.infer<typeof lock>;
export type Choice = Lock["choice"];

export function choiceOf({ stack, addOns, apps, packages }: Ingredients): Choice {
  return {
    stack: stack.name,
    addOns: addOns.map(({ feature }) => feature),
    apps: apps.map(({ name }) => name),
    packages,
  };
}

export function inputsOf(ingredients: Ingredients): string {
  return keyOf(packageRequest(ingredients));
}

export function makeLock(ingredients: Ingredients, resolved: Resolution, like?: Lock): Lock {
  const stackOf = ({ groups }: Resolution): string =>
    keyOf([groups.base, groups.stack].flat().map((item) => item?.sha256));
  const { suite, date, groups, sources } = resolved;
  const stackDate = like && stackOf(like) === stackOf(resolved) ? like.stackDate : date;
  return { choice: choiceOf(ingredients), inputs: inputsOf(ingredients), stackDate, suite, date, groups, sources };
}

export function groupOf({ groups }: Lock, name: string): LockedPackage[] {
  const group = groups[name];
  if (!group) throw new Error(`the lock has no group named ${name}`);
  return group;
}

/** The bytes that a build with an empty store downloads. */
export function downloadSize({ groups, sources }: Lock): number {
  const files: LockedFile[] = [...Object.values(groups).flat(), ...sources.flatMap((source) => source.files)];
  return [...new Map(files.map(({ sha256, size }) => [sha256, size])).values()].reduce((sum, size) => sum + size, 0);
}
