import { expect, it } from "vitest";
import { resolveWithCertificates } from "../../src/sources/debian/with-certificates.ts";
import { binary } from "../support/mirror-archive.ts";
import { indexOf } from "./fixtures.ts";

const index = indexOf([
  ...["libssl3t64", "ca-certificates", "plain", "driver"].map((name) => binary(name)),
  ...["apt", "client"].map((name) => binary(name, { Depends: "libssl3t64" })),
]);

function holders(stack, app, extra) {
  const groups = [
    { name: "base", packages: ["apt"] },
    { name: "stack", on: "base", packages: [stack] },
    { name: "app:one", on: "stack", packages: [app] },
    { name: "packages", on: "app:one", packages: [extra] },
  ];
  const resolved = resolveWithCertificates({ suite: "trixie", groups, sources: [], bounds: {} }, index, []);
  return Object.keys(resolved).filter((group) => resolved[group].some(({ name }) => name === "ca-certificates"));
}

it("adds the certificates to the first of the user's layers that can use them, and to no other", () => {
  expect(holders("driver", "plain", "plain")).toEqual([]);
  expect(holders("driver", "plain", "client")).toEqual(["packages"]);
  expect(holders("driver", "client", "plain")).toEqual(["app:one"]);
  expect(holders("client", "plain", "plain")).toEqual(["app:one"]);
});
