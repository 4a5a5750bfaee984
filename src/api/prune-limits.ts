import { Refusal } from "../base/errors.ts";
import type { Limits } from "../store/choose-kept.ts";
import type { Options } from "./options.ts";

const hour = 3_600_000;
// No bare m, which is minutes to Docker and months to others.
const ages: [RegExp, number][] = [
  [/^min(ute)?s?$/, hour / 60],
  [/^(h|hrs?|hours?)$/, hour],
  [/^(d|days?)$/, 24 * hour],
  [/^(w|weeks?)$/, 7 * 24 * hour],
  [/^(mo|months?)$/, 30 * 24 * hour],
  [/^(y|years?)$/, 365 * 24 * hour],
];
const sizes: [RegExp, number][] = [
  [/^b$/, 1],
  ...[..."kmgt"].flatMap((letter, index): [RegExp, number][] => [
    [new RegExp(`^${letter}b?$`), 1000 ** (index + 1)],
    [new RegExp(`^${letter}ib?$`), 1024 ** (index + 1)],
  ]),
];

export function limitsOf({ olderThan, keep, all }: Options<"prune">): Limits {
  if (all && (olderThan ?? keep) !== undefined) {
    throw new Refusal("usage", "--all removes everything, and cannot go with --older-than or --keep", {
      hint: "leave one of them out",
    });
  }
  const age = amountOf("--older-than", olderThan, ages, "an age, such as 90min, 12h, 30d, 2w or 6mo");
  const mostBytes = amountOf("--keep", keep, sizes, "a size, such as 500M, 5G or 1.5GiB");
  return { usedSince: age === undefined ? undefined : new Date(Math.max(0, Date.now() - age)), mostBytes };
}

function amountOf(
  flag: string,
  typed: string | undefined,
  units: [RegExp, number][],
  takes: string,
): number | undefined {
  if (typed === undefined) return undefined;
  const [, number, unit = ""] = /^\s*(\d+(?:\.\d+)?)\s*([a-z]*)\s*$/.exec(typed.toLowerCase()) ?? [];
  const factor = units.find(([pattern]) => pattern.test(unit))?.[1];
  if (number && (factor || (Number(number) === 0 && !unit))) return Number(number) * (factor ?? 0);
  throw new Refusal("usage", `${flag} is ${JSON.stringify(typed)}, and takes ${takes}`, {
    hint: "give a number and its unit",
  });
}
