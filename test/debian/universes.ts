import fc from "fast-check";
import { resolveGroups } from "../../src/sources/debian/resolve-groups.ts";
import { binary } from "../support/mirror-archive.ts";
import { indexOf, requestFor, versionsIn } from "./fixtures.ts";

const names = ["aa", "bb", "cc", "dd", "ee", "ff", "gg"];
const virtualNames = ["vv", "ww"];
const version = fc.constantFrom("1", "2~rc1", "2", "1:0");
const sometimes = (text) => fc.oneof({ arbitrary: fc.constant(""), weight: 3 }, { arbitrary: text, weight: 1 });
const joined = (text, separator, minLength, maxLength) =>
  fc.array(text, { minLength, maxLength }).map((parts) => parts.join(separator));
const concatenated = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));

const limit = concatenated(fc.constantFrom(" (<< ", " (<= ", " (= ", " (>= ", " (>> "), version, fc.constant(")"));
const target = fc.constantFrom(...names, ...virtualNames);
const relation = concatenated(target, sometimes(limit));
const dependency = joined(
  concatenated(target, sometimes(sometimes(fc.constant(":any"))), sometimes(limit)),
  " | ",
  1,
  3,
);
const provided = concatenated(fc.constantFrom(...virtualNames, "gg"), sometimes(version.map((v) => ` (= ${v})`)));

/** No two providers share a priority, for apt breaks such ties by the order of its cache. */
function ranked(fields, i) {
  const Priority = ["standard", "extra", "required", "optional", "important"][i];
  return { ...fields, Priority, Provides: Priority && fields.Provides };
}

/** Small archives, dense with alternatives and virtual packages, and a few packages to install from them. */
export function universes({ conflicts, versions = 1 }) {
  const fields = fc.record({
    Version: version,
    "Multi-Arch": fc.constantFrom("", "allowed", "foreign"),
    "Pre-Depends": sometimes(dependency),
    Depends: joined(dependency, ", ", 0, 2),
    Provides: joined(provided, ", ", 0, 1),
    ...(conflicts && { Conflicts: sometimes(relation), Breaks: sometimes(relation) }),
  });
  const versionsOfOne = fc.uniqueArray(fields, { minLength: 1, maxLength: versions, selector: (one) => one.Version });
  return fc.record({
    packages: fc
      .tuple(...names.map(() => versionsOfOne))
      .map((all) => all.flatMap((list, i) => list.map((one) => ({ name: names[i], fields: ranked(one, i) })))),
    wanted: fc.uniqueArray(fc.constantFrom(...names), { minLength: 1, maxLength: 2 }),
  });
}

export const binariesOf = ({ packages }) => packages.map(({ name, fields }) => binary(name, fields));

/** `NAME=VERSION`, sorted, or nothing where the resolver refuses. */
export function solve(universe) {
  try {
    return versionsIn(resolveGroups(requestFor(universe.wanted), indexOf(binariesOf(universe))).all).sort();
  } catch (error) {
    if (error.code !== "unresolvable") throw error;
    return undefined;
  }
}
