import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { resolution } from "../../src/sources/debian/locked-packages.ts";
import { binary, distribution, newKey } from "../support/mirror-archive.ts";
import {
  failureOf,
  folderWith,
  key,
  newClient,
  requestFor,
  serve,
  smallArchive,
  smallMirror,
  versionsIn,
} from "./fixtures.ts";

const today = ["app=1", "data=2", "lib=1+deb13u1"];
const mainIndex = /\/trixie\/main\/binary-amd64\//;
const mainRelease = "debian/dists/trixie/InRelease";

test("takes the newest of the suite, its updates and its security updates, and names no host", async () => {
  const { client, mirror, resolve } = await smallMirror();
  const result = resolution.parse(await resolve());
  expect(versionsIn(result.groups.all)).toEqual(today);
  expect(result.groups.all.map(({ archive }) => archive)).toEqual(["debian", "debian", "debian-security"]);
  expect(JSON.stringify(result)).not.toContain("127.0.0.1");
  expect([mirror.count("Packages.xz"), mirror.count("/source/")]).toEqual([0, 0]);
  const path = await client.download(result.groups.all[2], { label: "lib", date: result.date });
  expect(readFileSync(path, "utf8")).toContain("lib 1+deb13u1");
});

test("dates a resolution after the import of the newest index that matters to it", async () => {
  const { resolve } = await smallMirror();
  expect((await resolve()).date).toBe("20250304T010000Z");
  expect((await resolve({}, requestFor(["extra"]))).date).toBe("20250302T061000Z");
});

test("keeps indexes in the store, and fetches a damaged one again", async () => {
  const { mirror, store, resolve } = await smallMirror();
  await resolve();
  await resolve();
  expect(mirror.count(mainIndex)).toBe(1);
  const shelf = join(store.root, "indexes");
  for (const name of readdirSync(shelf)) writeFileSync(join(shelf, name), readFileSync(join(shelf, name)).fill(32));
  const again = newClient({ mirror: mirror.url, home: join(store.root, "..") }).client;
  expect(versionsIn((await again.resolve(requestFor(["app"]), {})).groups.all)).toEqual(today);
  expect(mirror.count(mainIndex)).toBe(2);
});

test("locks the wanted files of the source that the binaries were built from", async () => {
  const { resolve } = await smallMirror();
  const sources = [{ package: "lib", files: [".orig.tar.gz"] }];
  const pathsFor = async (request) =>
    (await resolve({}, request)).sources[0].files.map((f) => `${f.archive}/${f.path}`);
  const bounds = { lib: { atLeast: "1", below: "1+" } };
  expect(await pathsFor(requestFor(["app"], { sources, bounds }))).toEqual(["debian/pool/main/lib_1.orig.tar.gz"]);
  expect(await pathsFor(requestFor(["extra"], { sources }))).toEqual([
    "debian-security/pool/main/lib_1+deb13u1.orig.tar.gz",
  ]);
  for (const [name, ending, message] of [
    ["lib", ".zip", "no file that ends in .zip"],
    ["data", ".dsc", "binaries of data 2, but not their source"],
    ["nothing", ".dsc", 'no source package "nothing"'],
  ]) {
    const request = requestFor(["app"], { sources: [{ package: name, files: [ending] }] });
    await expect(resolve({}, request)).rejects.toThrow(message);
  }
});

describe("a release", () => {
  const replaced = async (options, signer = key) => (await distribution("trixie", signer, options))[mainRelease];

  test.each([
    ["altered text", "bad-signature", async () => "bad-signature"],
    ["a stranger's key", "bad-signature", async () => ({ body: await replaced({}, await newKey()) })],
    ["no signature", "bad-signature", async () => ({ body: "Origin: Debian\nCodename: trixie\n" })],
    ["another suite's name", "wrong-release", async () => ({ body: await replaced({ release: { Codename: "sid" } }) })],
    ["another origin", "wrong-release", async () => ({ body: await replaced({ release: { Origin: "Ubuntu" } }) })],
  ])("with %s is refused by name", async (_, code, fault) => {
    const { mirror, resolve } = await smallMirror();
    mirror.inject(mainRelease, await fault());
    expect(await failureOf(resolve())).toMatchObject({ code, message: expect.stringContaining(mainRelease) });
    expect(mirror.count(mainIndex)).toBe(0);
  });

  test("of security updates is not passed over when it is forged", async () => {
    const { mirror, resolve } = await smallMirror();
    mirror.inject("trixie-security/InRelease", "bad-signature");
    expect((await failureOf(resolve())).code).toBe("bad-signature");
  });

  test("is read only where it is signed", async () => {
    const { files, resolve } = await smallMirror();
    const unsigned = "Codename: sid\nValid-Until: Sat, 01 Mar 2025 00:00:00 UTC\n";
    files[mainRelease] = Buffer.from(`${unsigned}${files[mainRelease]}${unsigned}`);
    expect(versionsIn((await resolve()).groups.all)).toEqual(today);
  });

  test("that has expired is refused, unless the flag or the host's apt accepts it", async () => {
    const { files, mirror, resolve } = await smallMirror();
    const release = { "Valid-Until": "Sat, 08 Mar 2025 08:10:00 UTC" };
    Object.assign(files, await distribution("trixie-updates", key, { release }));
    await expect(resolve()).rejects.toThrow(/trixie-updates.*expired on 2025-03-08.*--allow-expired-index/);
    await resolve({ allowExpired: true });
    for (const settings of [
      {
        "etc/apt/sources.list": `deb ${mirror.url} trixie main`,
        "etc/apt/apt.conf": 'Acquire::Check-Valid-Until "0";',
      },
      { "etc/apt/sources.list": `deb [check-valid-until=no] ${mirror.url} trixie main` },
    ]) {
      await newClient({ sysroot: folderWith(settings) }).client.resolve(requestFor(["app"]), { allowExpired: false });
    }
  });
});

describe("a mirror", () => {
  test("that is updated between the release and the index is read again", async () => {
    const { files, mirror, resolve } = await smallMirror();
    const next = await distribution("trixie", key, {
      binaries: [binary("app", { Version: "2", Tag: "x".repeat(999) })],
    });
    mirror.inject("by-hash", () => Object.assign(files, next) && "gone");
    expect(versionsIn((await resolve()).groups.all)).toEqual(["app=2"]);
    expect(mirror.count(mainRelease)).toBe(2);
  });

  test("whose index stays wrong is refused, and the index is not stored", async () => {
    const { mirror, store, resolve } = await smallMirror();
    mirror.inject(mainIndex, "corrupt");
    await expect(resolve()).rejects.toThrow(/refusing the Packages index of trixie.*SHA-256/);
    expect(readdirSync(join(store.root, "indexes"))).toEqual([]);
  });

  test("may truncate a release and an index once", async () => {
    const { mirror, resolve } = await smallMirror();
    mirror.inject(mainRelease, "truncate", { times: 1 });
    mirror.inject(mainIndex, "truncate", { times: 1 });
    expect(versionsIn((await resolve()).groups.all)).toEqual(today);
  });

  test("without the suite names GPUENV_MIRROR", async () => {
    const { resolve } = await smallMirror();
    const error = await failureOf(resolve({}, requestFor(["app"], { suite: "forky" })));
    expect(error).toMatchObject({ code: "suite-missing", hint: expect.stringContaining("GPUENV_MIRROR") });
  });

  test("without security updates gets them from the snapshot archive", async () => {
    const { mirror, resolve, warnings } = await smallMirror(({ snapshotUrl }) => ({ snapshot: snapshotUrl }));
    mirror.inject("debian-security", "gone");
    expect(versionsIn((await resolve()).groups.all)).toEqual(today);
    expect(warnings).toEqual([expect.stringContaining("security updates from the snapshot archive")]);
  });

  test("without security updates, and with no snapshot archive, gives a warning", async () => {
    const { mirror, resolve, warnings } = await smallMirror();
    mirror.inject("debian-security", "gone");
    expect(versionsIn((await resolve()).groups.all)).toContain("lib=1");
    expect(warnings).toEqual([expect.stringContaining("WITHOUT security updates")]);
  });
});

describe("like an earlier resolution", () => {
  /** Since `like`, app has moved on and the index of that day has expired. */
  async function later(snapshot) {
    const past = await smallArchive();
    const files = { ...past };
    const mirror = await serve((path, date) => (date ? past : files)[path]);
    const { client } = newClient({ mirror: mirror.url, snapshot: snapshot ? mirror.snapshotUrl : "off" });
    const like = await client.resolve(requestFor(["app"]), {});
    Object.assign(
      past,
      await distribution("trixie-updates", key, {
        binaries: [binary("data", { Version: "2" })],
        release: { "Valid-Until": "Sat, 08 Mar 2025 08:10:00 UTC" },
      }),
    );
    Object.assign(
      files,
      await distribution("trixie-updates", key, {
        binaries: [
          binary("app", { Version: "2" }),
          binary("extra", { Version: "2" }),
          binary("data", { Version: "2" }),
        ],
        release: { Date: "Tue, 01 Apr 2025 02:00:00 UTC" },
      }),
    );
    mirror.reset();
    return { mirror, like, resolve: (packages) => client.resolve(requestFor(packages), { allowExpired: false, like }) };
  }

  test("uses the snapshot archive at its date, with expiry unchecked", async () => {
    const { mirror, like, resolve } = await later(true);
    const { date, groups } = await resolve(["app", "extra"]);
    expect([date, versionsIn(groups.all)]).toEqual([like.date, ["app=1", "data=2", "extra=1", "lib=1+deb13u1"]]);
    expect([mirror.count(), mirror.count(`/${like.date}/dists/`, "snapshot")]).toEqual([0, 3]);
  });

  test("tries a failing snapshot archive once, then keeps the versions that today's index has", async () => {
    const { mirror, resolve } = await later(true);
    mirror.inject("", { status: 503 }, { on: "snapshot" });
    const { date, groups } = await resolve(["app", "extra"]);
    expect([date, versionsIn(groups.all)]).toEqual([
      "20250401T060000Z",
      ["app=1", "data=2", "extra=2", "lib=1+deb13u1"],
    ]);
    await resolve(["app"]);
    expect(mirror.count("", "snapshot")).toBe(1);
  });

  test("keeps its date while no file is new", async () => {
    const { like, resolve } = await later(false);
    expect(await resolve(["app"])).toEqual(like);
  });

  test("does not fail over from a forged snapshot", async () => {
    const { mirror, resolve } = await later(true);
    mirror.inject("InRelease", "bad-signature", { on: "snapshot" });
    expect((await failureOf(resolve(["app"]))).code).toBe("bad-signature");
  });
});
