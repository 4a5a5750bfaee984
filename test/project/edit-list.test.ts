import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { withList } from "../../src/project/edit-list.ts";

const nameOf = (item) => /^\w+/.exec(item)?.[0];

test.each([
  ["an empty file", "", ["a"], "pip: [a]\n"],
  ["a file with no last line feed", "gpu:   rx580 # mine", ["a"], "gpu:   rx580 # mine\npip: [a]\n"],
  ["init's example", "# Python.\n# pip: [tinygrad, numpy]\n\ngpu: x\n", ["a"], "# Python.\npip: [a]\n\ngpu: x\n"],
  ["the user's own comment", "# pip: [old]\ngpu: x\n", ["a"], "# pip: [old]\npip: [a]\ngpu: x\n"],
  ["a key with no value", "pip: # later\ngpu: x\n", ["a"], "pip: [a] # later\ngpu: x\n"],
  ["a single name", "pip: a  # one\n", ["a", "b>=1,<2"], 'pip: [a, "b>=1,<2"]  # one\n'],
  ["a list in brackets", "pip: [ 'a', b ] # two\n", ["a", "c[x]"], `pip: ['a', "c[x]"] # two\n`],
  [
    "lines",
    "pip:\n  # first\n  - a # why\n  - b\n\n# next\ngpu: x\n",
    ["a", "c"],
    "pip:\n  # first\n  - a # why\n  - c\n\n# next\ngpu: x\n",
  ],
  ["a new version", "pip:\n- a<2 # why\n- b", ["a>=2", "b"], "pip:\n- a>=2 # why\n- b\n"],
  ["the last line", "pip: # mine\n  - a\ngpu: x\n", [], "pip: [] # mine\ngpu: x\n"],
  [
    "brackets over lines",
    "pip: [\n  a, # why\n  b # too\n]\n",
    ["a", "b", "c"],
    "pip: [\n  a, # why\n  b, # too\n  c,\n]\n",
  ],
])("edits %s and no other byte", (_, before, items, after) =>
  expect(withList(before, "pip", items, nameOf)).toBe(after),
);

test.each([
  "pip: &all [a] # mine\nmatrix:\n  - pip: *all\n",
  "package: &all [a]\npip: *all # mine\n",
  "# mine\n{ gpu: x, pip: [a] }\n",
  "# mine\n{ gpu: 0x67df }\n",
  "gpu: x # mine\n...\n",
  "  gpu: x # mine\n  need: y\n",
  "pip: [a, # mine\n  z]\n",
])("keeps the meaning and the comment of %j", (before) => {
  const after = withList(before, "pip", ["a", "b"]);
  expect(parse(after, { schema: "failsafe" })).toEqual({ ...parse(before, { schema: "failsafe" }), pip: ["a", "b"] });
  expect(after).toContain("# mine");
});

test("any items come back as they were given", () => {
  const item = fc.oneof(
    fc.constantFrom("a", "b", "null", "~", "1.0", "x: y", "a; b == '#'"),
    fc.string({ minLength: 1 }),
  );
  const layouts = fc.constantFrom("pip: [a, b]\n", "pip:\n  - a\n  - b\n", "pip: [\n  a,\n  b\n]\n", "pip:\n", "");
  fc.assert(
    fc.property(layouts, fc.uniqueArray(item, { maxLength: 4 }), (layout, items) => {
      const after = withList(`# top\n${layout}gpu: x # card\n`, "pip", items);
      expect(parse(after, { schema: "failsafe", customTags: ["null"] })).toEqual({ pip: items, gpu: "x" });
      expect(after).toMatch(/# top\n.*# card/s);
    }),
    { numRuns: 200 },
  );
});
