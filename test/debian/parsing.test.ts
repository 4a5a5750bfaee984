import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PackageIndex } from "../../src/sources/debian/package-index.ts";
import { isSealed, openPacked, packIndex } from "../../src/sources/debian/packed-index.ts";
import { formatRelations, parseRelations } from "../../src/sources/debian/relations.ts";
import { scanField, stanzaAt } from "../../src/sources/debian/stanzas.ts";
import { compareVersions } from "../../src/sources/debian/version.ts";
import { stanza } from "../support/mirror-archive.ts";
import { folderWith } from "./fixtures.ts";

const settings = { seed: 1, numRuns: 200 };
const name = fc.stringMatching(/^[a-z0-9][a-z0-9+.-]{1,8}$/);

test("an index gives back the stanzas that were written, whatever their values look like", () => {
  const line = fc.oneof(fc.constantFrom("Package: decoy", ".", "a: b", "Zoë 日本語"), name);
  const value = fc.array(line, { minLength: 1, maxLength: 3 });
  const others = fc.dictionary(fc.constantFrom("Description", "Package-List", "X-Package", "Tag"), value);
  const entries = fc.array(fc.tuple(others, name, fc.boolean()));
  const property = fc.property(entries, fc.constantFrom("", "\n", "\n\n\n"), (list, ending) => {
    const written = list.map(([fields, one, first]) =>
      first ? { Package: [one], ...fields } : { ...fields, Package: [one] },
    );
    const mapped = (fields, rename, separator) =>
      Object.fromEntries(Object.entries(fields).map(([field, lines]) => [rename(field), lines.join(separator)]));
    const index = Buffer.from(
      written
        .map((fields) => stanza(mapped(fields, String, "\n ")))
        .join("")
        .trimEnd() + ending,
    );
    const found = [...scanField(index, "Package")];
    expect(found.map(({ value }) => value)).toEqual(list.map(([, one]) => one));
    expect(found.map(({ offset }) => stanzaAt(index, offset))).toEqual(
      written.map((fields) => mapped(fields, (field) => field.toLowerCase(), "\n")),
    );
  });
  fc.assert(property, settings);
});

test("any bytes can be read as an index", () => {
  const piece = fc.constantFrom(
    "Package:",
    "Provides:",
    "Depends:",
    "Version:",
    "\n",
    "\n",
    " ",
    "a",
    "(",
    ":",
    ",",
    "1",
    "\0",
  );
  const property = fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
    const text = pieces.join("");
    const index = new PackageIndex([{ archive: "debian", bytes: Buffer.from(text) }]);
    const words = [...text.matchAll(/^Package:(.*(?:\n .*)*)/gm)].flatMap(
      ([, value]) => /^\S+$/.exec(value.trim()) ?? [],
    );
    expect(new Set([...index.names()].filter((one) => index.versionsOf(one).length > 0))).toEqual(new Set(words));
  });
  fc.assert(property, { ...settings, numRuns: 1000 });
});

test("relations are read with any spacing", () => {
  const limit = fc.record({
    operator: fc.constantFrom("<<", "<=", "=", ">=", ">>"),
    version: fc.constantFrom("1", "2:1.0~rc1-1+b1"),
  });
  const relation = fc
    .tuple(name, fc.constantFrom(undefined, "any", "i386"), fc.option(limit))
    .map(([one, architecture, bound]) => ({ name: one, architecture, ...bound }));
  const field = fc.array(fc.array(relation, { minLength: 1, maxLength: 3 }), { maxLength: 4 });
  const property = fc.property(field, fc.constantFrom("", " ", " \n "), (entries, space) => {
    expect(parseRelations(entries.map(formatRelations).join(", ").replaceAll(" ", space))).toEqual(entries);
  });
  fc.assert(property, settings);
});

test("an index on disk loses no stanza at the edge of a piece, nor one that is longer than a piece", async () => {
  const names = Array.from({ length: 3000 }, (_, i) => `p${i}`);
  const tag = (i) => "é".repeat(i === 1000 ? 100_000 : 1 + (i % 97));
  const Packages = names.map((one, i) => stanza({ Package: one, Tag: tag(i), Provides: "all", Version: i })).join("");
  const plain = join(folderWith({ Packages }), "Packages");
  await packIndex(plain, `${plain}.packed`, "its hash", new AbortController().signal);
  expect(await Promise.all(["its hash", "another"].map((hash) => isSealed(`${plain}.packed`, hash)))).toEqual([
    true,
    false,
  ]);
  const { bytes, names: table } = openPacked(`${plain}.packed`);
  expect(bytes.subarray(0, bytes.length).toString()).toBe(Packages);
  const index = new PackageIndex([{ archive: "debian", bytes, names: table }]);
  expect(["p", "p3000", "", "q", "a"].flatMap((one) => index.versionsOf(one))).toEqual([]);
  expect([...index.names()].map((one) => `p${index.versionsOf(one)[0].version}`)).toEqual(names.toSorted());
  expect(index.providersOf("all")).toEqual(names.toSorted());
});

test("versions are in Debian's order", () => {
  const ordered = ["1~~", "1~rc1", "1", "1-1", "1-1+b1", "1a", "1+dfsg", "1.2", "1.10", "1:0"];
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
  expect(compareVersions("0:1.01-0", "1.1")).toBe(0);
});
