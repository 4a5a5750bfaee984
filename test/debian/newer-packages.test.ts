import { expect, test } from "vitest";
import { newerPackages } from "../../src/sources/debian/newer-packages.ts";
import { resolveGroups } from "../../src/sources/debian/resolve-groups.ts";
import { binary } from "../support/mirror-archive.ts";
import { indexOf, requestFor } from "./fixtures.ts";

test("newer versions are listed, with security updates marked and bounds seen", () => {
  const names = ["same", "plain", "fixed", "bounded"];
  const request = requestFor(names, { bounds: { bounded: { atLeast: "1", below: "2" } } });
  const resolved = (binaries) => ({ suite: "trixie", groups: resolveGroups(request, indexOf(binaries)) });
  const before = names.map((name) => binary(name));
  const main = [...before, ...names.slice(1).map((name) => binary(name, { Version: "2" }))];
  // The point release has gone past the fix, and an old fix says nothing of a later version.
  const security = [binary("fixed", { Version: "1+deb13u1" }), binary("plain", { Version: "0.9" })];
  const fileOf = (archive, binaries) => ({ archive, bytes: Buffer.from(binaries.map(({ text }) => text).join("")) });
  const indexes = [fileOf("debian", main), fileOf("debian-security", security)];
  const same = { suite: "trixie", locked: "1", newest: "2" };
  expect(newerPackages(request, resolved(before), resolved(main), indexes)).toEqual([
    { ...same, package: "bounded", update: "1", security: false },
    { ...same, package: "fixed", update: "2", security: true },
    { ...same, package: "plain", update: "2", security: false },
  ]);
});
