import { Refusal } from "../base/errors.ts";
import { shellWord } from "../base/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { formatRequirement } from "../catalog/python-requirement.ts";
import { appNamed } from "../plan/choose-apps.ts";
import { checkedRequirement } from "../plan/python.ts";
import type { ProjectItem } from "./project-results.ts";

/** `typed` is the name without its prefix. `isGuess`: no prefix said what it is. */
export type TypedItem = ProjectItem & { typed: string; isGuess: boolean };

/** The names after `add` and `remove`: `pip:REQUIREMENT`, `deb:PACKAGE`, or else an app, or else a Debian package. */
export function typedItems(names: string[], catalog: Catalog): TypedItem[] {
  return names.flatMap((typed): TypedItem[] => {
    const [, prefix, rest = typed] = /^\s*(pip|pypi|deb|apt):(.*)/is.exec(typed) ?? [];
    if (/^p/i.test(prefix ?? ""))
      return [{ key: "pip", name: formatRequirement(checkedRequirement(rest)), typed: rest, isGuess: false }];
    if (!prefix && /[<>=!~]=|[<>[]/.test(typed)) {
      throw new Refusal("invalid-package", `${JSON.stringify(typed)} is not the name of an app or a Debian package`, {
        hint: `for a Python package, write ${shellWord(`pip:${typed}`)}; the lock chooses the versions of Debian's`,
      });
    }
    return rest
      .split(/[\s,]+/)
      .filter(Boolean)
      .map((word) => {
        const app = prefix ? undefined : appNamed(word, catalog);
        return {
          key: app ? "with" : "package",
          name: app?.name ?? word.toLowerCase(),
          typed: word.toLowerCase(),
          isGuess: !prefix,
        };
      });
  });
}

/** As `add` and `remove` take it. */
export function spelling({ key, name }: ProjectItem): string {
  return key === "pip" ? `pip:${name}` : name;
}
