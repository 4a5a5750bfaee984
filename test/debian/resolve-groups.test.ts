import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { matches, meetsDependency } from "../../src/sources/debian/relations.ts";
import { resolveGroups } from "../../src/sources/debian/resolve-groups.ts";
import { binary } from "../support/mirror-archive.ts";
import { indexOf, requestFor, versionsIn } from "./fixtures.ts";
import { binariesOf, solve, universes } from "./universes.ts";

/** `{ "name=version": fields }`; the version may be left out. */
function archive(packages) {
  return indexOf(
    Object.entries(packages).map(([key, fields]) =>
      binary(key.split("=")[0], { Version: key.split("=")[1] ?? "1", ...fields }),
    ),
  );
}

const pick = (packages, wanted = ["app"], more = {}) =>
  versionsIn(resolveGroups(requestFor(wanted, more), archive(packages)).all)
    .join(" ")
    .replace(/=1\b/g, "");

const failing = (properties) => expect.objectContaining(properties);

test.each([
  ["Pre-Depends, not Recommends", { app: { "Pre-Depends": "aa", Recommends: "bb" }, aa: {}, bb: {} }, "aa app"],
  [
    "the first alternative that can be installed",
    { app: { Depends: "no | aa | bb | cc" }, aa: { Depends: "no" }, bb: {}, cc: {} },
    "app bb",
  ],
  ["an alternative that is there already", { app: { Depends: "bb, aa | bb" }, aa: {}, bb: {} }, "app bb"],
  ["a real package before a provider", { app: { Depends: "zz" }, aa: { Provides: "zz" }, zz: {} }, "app zz"],
  ["providers by name", { app: { Depends: "vv" }, bb: { Provides: "vv" }, aa: { Provides: "vv" } }, "aa app"],
  [
    "a versioned Provides",
    { app: { Depends: "vv (>= 2)" }, aa: { Provides: "vv" }, bb: { Provides: "vv (= 2)" } },
    "app bb",
  ],
  [
    ":any where it is allowed",
    { app: { Depends: "aa:any | bb:any" }, aa: {}, bb: { "Multi-Arch": "allowed" } },
    "app bb",
  ],
  ["no other architecture", { app: { Depends: "aa:i386 | bb", Conflicts: "bb:i386" }, aa: {}, bb: {} }, "app bb"],
  [
    "around a later conflict",
    { app: { Depends: "aa | bb, cc" }, aa: {}, bb: {}, cc: { Breaks: "aa (<< 2)" } },
    "app bb cc",
  ],
  ["a package that conflicts with what it provides", { app: { Provides: "vv", Conflicts: "vv" } }, "app"],
  [
    "an older version where it must",
    { app: { Depends: "aa, bb" }, aa: {}, "aa=2": {}, bb: { Depends: "aa (= 1)" } },
    "aa app bb",
  ],
  [
    "the Essential set, and cycles",
    { app: {}, aa: { Essential: "yes", Depends: "bb" }, bb: { Depends: "aa" } },
    "aa app bb",
  ],
  ["the only provider of a virtual name", { aa: { Provides: "app" } }, "aa"],
])("picks %s", (_, packages, expected) => {
  expect(pick(packages)).toBe(expected);
});

describe("stacked groups", () => {
  const packages = {
    core: { Essential: "yes" },
    mesa: { Provides: "opencl-icd", Depends: "lib" },
    pocl: { Provides: "opencl-icd" },
    lib: {},
    cracker: { Depends: "pocl | opencl-icd, lib" },
    either: { Depends: "pocl | lib2" },
    lib2: {},
    science: { Depends: "plugin" },
    plugin: { Depends: "pocl" },
    rival: { Conflicts: "lib" },
  };
  const stacked = (extra) => {
    const groups = [
      { name: "base", packages: [] },
      { name: "stack", on: "base", packages: ["mesa"] },
      { name: "extra", on: "stack", packages: extra, forbid: { "opencl-icd": "one driver is enough" } },
      { name: "tools", on: "base", packages: ["lib"] },
    ];
    return Object.values(resolveGroups(requestFor([], { groups }), archive(packages))).map(versionsIn);
  };

  test("each holds what it adds to those below, and a provider below is not forbidden", () => {
    expect(stacked(["cracker", "mesa", "opencl-icd"])).toEqual([
      ["core=1"],
      ["lib=1", "mesa=1"],
      ["cracker=1"],
      ["lib=1"],
    ]);
  });

  test("a forbidden provider is avoided, or else traced to the package that was asked for", () => {
    expect(stacked(["either"])[2]).toEqual(["either=1", "lib2=1"]);
    const message =
      "science needs plugin, which needs pocl, which provides opencl-icd and is not allowed here: one driver is enough";
    expect(() => stacked(["science"])).toThrow(failing({ code: "forbidden-package", exitStatus: 2, message }));
  });

  test("a lower group is never changed", () => {
    expect(() => stacked(["rival"])).toThrow("rival conflicts with lib 1");
  });
});

test("takes the newest version within bounds, and otherwise says what there is", () => {
  const packages = { app: { Depends: "drv" }, "drv=6.4": {}, "drv=6.4.3": {}, "drv=7.0": {} };
  const within = (atLeast, below) => pick(packages, ["app"], { bounds: { drv: { atLeast, below } } });
  expect(within("6.4", "7.0")).toBe("app drv=6.4.3");
  expect(() => within("5", "6")).toThrow(/has drv 7.0, 6.4.3 and 6.4.*from 5 up to, and without, 6/);
});

test("an unknown package gets near names, a virtual one its providers, and a broken one its cause", () => {
  const packages = { hashcat: { Depends: "gone (>= 2)" }, gawk: { Provides: "awk" }, mawk: { Provides: "awk" } };
  expect(() => pick(packages, ["hashcta"])).toThrow(failing({ exitStatus: 2, hint: "did you mean hashcat?" }));
  expect(() => pick(packages, ["awk"])).toThrow(failing({ hint: expect.stringContaining("gawk or mawk") }));
  expect(() => pick(packages, ["constructor"])).toThrow('no package "constructor"');
  expect(() => pick(packages, ["hashcat"])).toThrow("hashcat needs gone (>= 2), and Debian trixie (main) has no such");
});

test("a file outside the pool is refused", () => {
  const index = indexOf([{ text: binary("app").text.replace("pool/main", "pool/../..") }]);
  expect(() => resolveGroups(requestFor(["app"]), index)).toThrow(failing({ code: "bad-index" }));
});

test("a dead end does not revisit the 2^40 choices that had no part in it", () => {
  const pairs = Array.from({ length: 40 }, (_, i) => [`a${i}`, `b${i}`]);
  const Depends = `${pairs.map((pair) => pair.join(" | ")).join(", ")}, gone`;
  const packages = { app: { Depends }, ...Object.fromEntries(pairs.flat().map((name) => [name, {}])) };
  expect(() => pick(packages)).toThrow("app needs gone");
});

test("takes ten thousand packages", () => {
  const names = Array.from({ length: 10_000 }, (_, i) => `p${i}`);
  const packages = { app: { Depends: names.join(", ") }, ...Object.fromEntries(names.map((name) => [name, {}])) };
  expect(pick(packages).split(" ")).toHaveLength(10_001);
});

describe("in generated archives", () => {
  const generated = universes({ conflicts: true, versions: 2 });
  const isSolution = (set, wanted) =>
    wanted.every((name) => set.some((one) => one.name === name)) &&
    set.every(
      (one) =>
        one.depends.every((choices) =>
          choices.some((relation) => set.some((other) => meetsDependency(other, relation))),
        ) && !one.conflicts.some((relation) => set.some((other) => other !== one && matches(other, relation))),
    );

  test("every answer is a solution, and there is an answer wherever trying every set finds one", () => {
    const property = fc.property(generated, (universe) => {
      const index = indexOf(binariesOf(universe));
      const versions = [...index.names()].map((name) => index.versionsOf(name));
      const answer = solve(universe);
      const sets = answer
        ? [versions.flat().filter(({ name, version }) => answer.includes(`${name}=${version}`))]
        : versions.reduce(
            (sets, options) => sets.flatMap((set) => [set, ...options.map((one) => [...set, one])]),
            [[]],
          );
      expect(sets.some((set) => isSolution(set, universe.wanted))).toBe(answer !== undefined);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("the order of the index does not matter", () => {
    const property = fc.property(generated, (universe) => {
      expect(solve({ ...universe, packages: universe.packages.toReversed() })).toEqual(solve(universe));
    });
    fc.assert(property, { seed: 2, numRuns: 150 });
  });
});
