import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { knownLocks } from "../../src/lock/known-locks.ts";
import { resolveLock } from "../../src/lock/locker.ts";
import { requireProvenance } from "../../src/lock/provenance.ts";
import { failureOf, key, newClient, serve } from "../debian/fixtures.ts";
import { temporaryFolder } from "../support/gpuenv.ts";
import { binary, distribution, source } from "../support/mirror-archive.ts";

const layer = (packages, compile = []) => ({ packages, prune: [], keep: [], compile, files: [], hold: [] });
const compilation = { name: "lib", tools: [], source: { package: "lib", files: [".orig.tar.gz"] } };
const ingredients = {
  suite: { name: "trixie", ...layer(["shell"]) },
  stack: { name: "small", bounds: {}, ...layer(["app"], [compilation]) },
  addOns: [],
  apps: [],
  packages: ["editor"],
};

const archiveWith = (Version) =>
  distribution("trixie", key, {
    binaries: [
      ...["shell", "fakeroot", "data"].map((name) => binary(name)),
      binary("app", { Depends: "lib, data | other-data" }),
      binary("lib", { Version }),
      binary("vim", { Provides: "editor" }),
    ],
    sources: [source("lib", Version)],
  });
const [past, later] = [await archiveWith("1"), await archiveWith("2")];

/** A colleague's lock, a mirror that may since have moved on, and a store of our own. */
async function setUp({ hasMovedOn = false, snapshot = false } = {}) {
  let today = past;
  const mirror = await serve((path, date) => (date ? past : today)[path]);
  const writer = newClient({ mirror: mirror.url });
  const lock = await resolveLock(ingredients, { debian: writer.client, allowExpired: false });
  if (hasMovedOn) today = later;
  mirror.reset();
  const home = temporaryFolder();
  const options = { home, mirror: mirror.url, snapshot: snapshot ? mirror.snapshotUrl : "off", stallSeconds: "2" };
  const { client, store, reporter, warnings } = newClient(options);
  const prove = (trustLock = false, isAnew = false) =>
    requireProvenance(
      { path: "gpuenv.lock", lock, trustLock },
      ingredients,
      { debian: client, store, reporter },
      isAnew,
    );
  const download = () =>
    Promise.all(
      [...lock.groups.stack, ...lock.sources[0].files].map((file) => client.download(file, { date: lock.date })),
    );
  const entry = (name) => lock.groups.stack.find((one) => one.name === name);
  const goOffline = () => mirror.inject("", { status: 401 });
  return { mirror, lock, client, store, warnings, prove, download, entry, goOffline };
}

test("today's signed index shows a lock, once", async () => {
  const { mirror, store, prove } = await setUp();
  expect(await prove()).toBe("shown");
  mirror.reset();
  rmSync(join(store.root, "indexes"), { recursive: true });
  expect([await prove(), await prove(true), mirror.requests]).toEqual(["shown", "shown", []]);
});

test("the snapshot archive's index shows what has left today's", async () => {
  const { mirror, lock, prove } = await setUp({ hasMovedOn: true, snapshot: true });
  expect(await prove()).toBe("shown");
  expect(mirror.count(`${lock.date}/dists/trixie/InRelease`, "snapshot")).toBe(1);
});

test("a forged index shows nothing", async () => {
  const { mirror, prove } = await setUp({ hasMovedOn: true, snapshot: true });
  mirror.inject("InRelease", "bad-signature", { on: "snapshot" });
  expect((await failureOf(prove())).message).toMatch(/lib 1 .*no good signature/s);
});

test("what nothing shows is named, and needs --trust-lock every time, also once it is in the store", async () => {
  const { mirror, prove, download, warnings } = await setUp({ hasMovedOn: true });
  expect(await failureOf(prove())).toMatchObject({
    code: "untrusted-lock",
    message: expect.stringMatching(/2 files.*lib 1 \(pool.*lib_1.orig.tar.gz.*GPUENV_SNAPSHOT is off/s),
    hint: expect.stringContaining("--trust-lock"),
  });
  expect(await prove(true)).toBe("trusted");
  expect(warnings.at(-1)).toContain("--trust-lock");
  mirror.inject("pool", (path) => ({ body: past[path.slice(1)] }));
  await download();
  expect((await failureOf(prove())).code).toBe("untrusted-lock");
});

test.each([
  ["another file", ({ entry }) => (entry("lib").sha256 = "0".repeat(64)), /lib 1 has another SHA-256/],
  ["another path", ({ entry }) => (entry("lib").path = "pool/evil/lib_1_amd64.deb"), /lib 1 has another path/],
  ["a false version", ({ entry }) => (entry("lib").version = "9"), /lib 9 has the SHA-256 of Debian's lib 1/],
  ["a false source", ({ entry }) => (entry("lib").sourceVersion = "9"), /lib 1 has another .*source/],
  ["another source file", ({ lock }) => (lock.sources[0].files[0].size = 1), /lib_1.orig.tar.gz of lib 1 has/],
  ["a missing dependency", ({ lock }) => lock.groups.stack.splice(1, 1), /app needs data \| other-data/],
  ["an emptied group", ({ lock }) => lock.groups.packages.pop(), /the group packages lacks editor/],
])("a lock with %s is refused", async (_, spoil, expected) => {
  const made = await setUp();
  spoil(made);
  expect((await failureOf(made.prove())).message).toMatch(expected);
  expect(await made.prove(true)).toBe("trusted");
});

test("a missing dependency is found although other versions have left the index", async () => {
  const { lock, prove } = await setUp({ hasMovedOn: true });
  lock.groups.stack.splice(1, 1);
  expect((await failureOf(prove())).message).toContain("app needs data");
});

describe("offline, with a store that an earlier release filled", () => {
  test("its indexes show the lock", async () => {
    const { mirror, client, prove } = await setUp();
    await resolveLock(ingredients, { debian: client, allowExpired: false });
    mirror.reset();
    expect([await prove(), mirror.requests]).toEqual(["shown", []]);
  });

  test("its downloads alone keep the lock working, as one that is merely trusted", async () => {
    const { mirror, lock, client, prove, download, goOffline, warnings } = await setUp();
    // Only an index can tell.
    lock.groups.packages[0].sourceVersion = "9";
    await download();
    goOffline();
    expect((await failureOf(prove())).code).toBe("untrusted-lock");
    mirror.reset();
    for (const file of Object.values(lock.groups).flat()) await client.download(file, { date: lock.date });
    goOffline();
    expect([await prove(), warnings.at(-1)]).toEqual(["trusted", expect.stringContaining("an earlier gpuenv")]);
    mirror.reset();
    expect([await prove(), mirror.requests]).toEqual(["trusted", []]);
    expect((await failureOf(prove(false, true))).message).toContain("vim 1 has another");
    expect((await failureOf(prove())).code).toBe("untrusted-lock");
  });
});

test("the locks of the first release vouch for their files, whatever is shipped today", async () => {
  const { store } = newClient({});
  const shipped = readdirSync("images/locks").length;
  const known = await knownLocks(store);
  expect(known.length).toBeGreaterThanOrEqual(shipped + 9);
  const released = known.slice(shipped).flatMap(({ groups }) => groups.base.map(({ sha256 }) => sha256));
  expect(released).toContain("15c2030e0fb46580af4f1b4cc303f4bd26da781b004e99763bc9eff7cf8e19b8");
});
