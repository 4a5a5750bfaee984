import { expect, test } from "vitest";
import { versionChanges } from "../../src/lock/lock-changes.ts";
import { resolveLock } from "../../src/lock/locker.ts";
import { requireProvenance } from "../../src/lock/provenance.ts";
import { failureOf, key, newClient, serve, versionsIn } from "../debian/fixtures.ts";
import { binary, distribution } from "../support/mirror-archive.ts";

const layer = (packages, compile = []) => ({ packages, prune: [], keep: [], compile, files: [], hold: [], pip: [] });
const compilation = { name: "old", tools: [], borrow: { suite: "bullseye", packages: ["renderer"] } };
const ingredients = {
  suite: { name: "trixie", ...layer(["lib"]) },
  stack: { name: "small", bounds: {}, ...layer([], [compilation]) },
  addOns: [],
  apps: [],
  packages: [],
  pip: [],
};
const group = "unpacked:bullseye:old";

const trixie = await distribution("trixie", key, {
  binaries: ["fakeroot", "lib", "renderer"].map((name) => binary(name, { Version: "4" })),
});
const bullseye = await distribution("bullseye", key, {
  binaries: [binary("renderer", { Depends: "lib" }), binary("lib"), binary("shell", { Essential: "yes" })],
  release: { "Valid-Until": "Sat, 08 Mar 2025 08:10:00 UTC" },
});

async function setUp() {
  const today = { ...trixie, ...bullseye };
  const mirror = await serve((path, date) => (date ? { ...trixie, ...bullseye } : today)[path]);
  const connect = (snapshot = "off") => newClient({ mirror: mirror.url, snapshot });
  const resolve = (snapshot, like) =>
    resolveLock(ingredients, { debian: connect(snapshot).client, allowExpired: false }, like);
  const prove = (lock) => {
    const { client, store, reporter } = connect();
    return requireProvenance({ path: "gpuenv.lock", lock }, ingredients, { debian: client, store, reporter });
  };
  return { mirror, today, resolve, prove };
}

test("borrowed packages are resolved in their own suite, even an expired one, and apart from the image's", async () => {
  const lock = await (await setUp()).resolve();
  expect(versionsIn(lock.groups[group])).toEqual(["lib=1", "renderer=1"]);
  expect(versionsIn(lock.groups.base)).toEqual(["lib=4"]);
  const libraries = versionChanges([], [lock]).filter((change) => change.package === "lib");
  expect(libraries.map(({ suite, to }) => `${suite} ${to}`)).toEqual(["bullseye 1", "trixie 4"]);
});

test("the lender's signed index shows them, and shows a changed hash or a missing dependency", async () => {
  const { resolve, prove } = await setUp();
  const lock = await resolve();
  expect(await prove(lock)).toBe("shown");
  const [lib, renderer] = lock.groups[group];
  const holding = (...packages) => failureOf(prove({ ...lock, groups: { ...lock.groups, [group]: packages } }));
  expect((await holding(lib, { ...renderer, sha256: "0".repeat(64) })).message).toMatch(/renderer 1 has another SHA/);
  expect((await holding(renderer)).message).toMatch(/renderer needs lib/);
});

test("a lender with a forged index is refused", async () => {
  const { mirror, resolve } = await setUp();
  mirror.inject("bullseye/InRelease", "bad-signature");
  expect((await failureOf(resolve())).code).toBe("bad-signature");
});

test("once the lender has left the mirror, the snapshot archive serves at an earlier lock's date", async () => {
  const { mirror, today, resolve } = await setUp();
  const lock = await resolve();
  for (const path of Object.keys(bullseye)) delete today[path];
  expect((await failureOf(resolve())).message).toContain("has no Debian bullseye");
  expect((await resolve(mirror.snapshotUrl, lock)).groups).toEqual(lock.groups);
});
