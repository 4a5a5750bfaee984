import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compareVersions } from "../../src/sources/debian/version.ts";
import { aptWith } from "./apt.ts";
import { folderWith } from "./fixtures.ts";
import { binariesOf, solve, universes } from "./universes.ts";

test("orders versions as dpkg does", async () => {
  const piece = fc.constantFrom("0", "00", "1", "01", "9", "10", "a", "b", "Z", "~", "+", ".", "99999999999999999999");
  const part = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(""));
  const optional = (text) => fc.oneof(fc.constant(""), text);
  const start = fc
    .tuple(fc.constantFrom("", "", "0:", "1:", "10:"), fc.constantFrom("0", "1"), part)
    .map((p) => p.join(""));
  const revision = fc.tuple(piece, part).map((pieces) => `-${pieces.join("")}`);
  const end = fc.tuple(part, optional(revision), optional(revision)).map((parts) => parts.join(""));
  // Half of the pairs share their start, so that the comparison gets to their ends.
  const pair = fc.tuple(start, start, fc.boolean(), end, end).map(([a, b, same, x, y]) => [a + x, (same ? a : b) + y]);

  const claims = fc
    .sample(pair, { seed: 1, numRuns: 1500 })
    .map(([a, b]) => `${a} ${["lt", "eq", "gt"][compareVersions(a, b) + 1]} ${b}`);
  const script = 'while read -r a order b; do dpkg --compare-versions "$a" "$order" "$b" || echo "$a $order $b"; done';
  const { stdout, stderr } = await execa("sh", ["-c", script], { input: `${claims.join("\n")}\n2 lt 1\n` });
  expect([stdout, stderr]).toEqual(["2 lt 1", ""]);
  expect(claims.filter((claim) => claim.includes(" eq ")).length).toBeGreaterThan(5);
});

function aptFor(universe) {
  const Packages = binariesOf(universe)
    .map(({ text }) => text)
    .join("");
  return aptWith([join(folderWith({ Packages }), "Packages")]);
}

const settings = { seed: 1, numRuns: 150, endOnFailure: true };

test("picks what apt picks in generated archives without conflicts", async () => {
  const agrees = fc.asyncProperty(universes({ conflicts: false }), async (universe) => {
    expect(solve(universe)).toEqual(await aptFor(universe)(universe.wanted));
  });
  await fc.assert(agrees, settings);
});

test("with conflicts and several versions, apt accepts each answer as it is, and has none where we have none", async () => {
  const agrees = fc.asyncProperty(universes({ conflicts: true, versions: 2 }), async (universe) => {
    const ours = solve(universe);
    expect(await aptFor(universe)(ours ?? universe.wanted)).toEqual(ours);
  });
  await fc.assert(agrees, settings);
});
