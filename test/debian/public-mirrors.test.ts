import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { readSettings } from "../../src/api/settings.ts";
import { countryOf, readMirrorList } from "../../src/sources/debian/mirror-list.ts";
import { temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { writeMirrorList } from "../support/mirror.ts";
import { failureOf, folderWith, newClient, requestFor, serve, smallArchive, versionsIn } from "./fixtures.ts";

const files = await smallArchive();

/** Mirrors in Germany and Japan, a server of security updates, and a snapshot archive. */
async function world() {
  const [de, jp, security, snapshot] = await Promise.all([1, 2, 3, 4].map(() => serve((path) => files[path])));
  const mirrors = [
    { url: de.url, country: "DE" },
    { url: jp.url, country: "JP" },
  ];
  const mirrorList = writeMirrorList(join(temporaryFolder(), "list.yaml"), mirrors, `${security.url}-security`);
  const home = temporaryFolder();
  const run = (LANG, options = {}) => {
    const made = newClient({ home, mirrorList, snapshot: snapshot.snapshotUrl, env: { LANG }, ...options });
    const resolve = () => made.client.resolve(requestFor(["app"]), { allowExpired: false });
    const download = (file) => made.client.download(file, { label: file.name, date: "20250301T120000Z" });
    return { ...made, resolve, download };
  };
  return { de, jp, security, snapshot, run };
}
const locked = async (run) => (await run("de_DE", { home: temporaryFolder() }).resolve()).groups.all;

test("the built-in list is the default, names Debian's own hosts, and is off in tests", async () => {
  const { mirrors, security } = await readMirrorList(readSettings({}, "/").mirrorList);
  expect(mirrors.length).toBeGreaterThan(5);
  for (const { url } of mirrors) expect(url.href).toMatch(/^http:\/\/ftp\.[a-z]{2}\.debian\.org\/debian\/$/);
  expect(security.pathname).toBe("/debian-security/");
  for (const env of [process.env, testEnvironment]) expect(readSettings(env, "/").mirrorList).toBeUndefined();
});

test.each([
  [{ LANG: "pt_BR.UTF-8" }, "BR"],
  [{ LANG: "en_US.UTF-8", LC_TIME: "de_DE@euro" }, "DE"],
  [{ LANG: "ja_JP.utf8", LC_ALL: "C.UTF-8" }, "JP"],
  [{ LANG: "POSIX" }, undefined],
])("the country of %j is %s", (env, country) => expect(countryOf(env)).toBe(country));

test("takes the mirror of the user's country, and security updates from their own server", async () => {
  const { de, jp, security, snapshot, run } = await world();
  const { resolve, notes } = run("ja_JP.UTF-8");
  expect(versionsIn((await resolve()).groups.all)).toContain("lib=1+deb13u1");
  expect([de.count("by-hash"), jp.count("-security"), snapshot.requests.length]).toEqual([0, 0, 0]);
  expect(security.count("trixie-security/InRelease")).toBe(1);
  expect(notes).toEqual([expect.stringContaining(`using the mirror ${jp.url}`)]);
});

test.each([
  ["the quickest, with no country", "C", () => setTimeout(400)],
  ["another where the country's own is silent", "de_DE", "silence"],
  ["another where the country's own gives a log-in page", "de_DE", { body: "<html>" }],
])("takes %s, and asks no other in the next run", async (_, locale, fault) => {
  const { de, jp, run } = await world();
  de.inject("", fault);
  const { groups } = await run(locale).resolve();
  de.reset();
  jp.reset();
  await run(locale).download(groups.all[0]);
  expect([de.count(), jp.count()]).toEqual([0, 1]);
});

test.each(["reset", "corrupt", "truncate", { status: 403 }, "gone"])(
  "moves on from a remembered mirror that answers %j, for good",
  async (fault) => {
    const { de, jp, snapshot, run } = await world();
    const [app, data] = (await run("de_DE").resolve()).groups.all;
    de.inject("pool", fault);
    await run("de_DE").download(app);
    de.reset();
    await run("de_DE").download(data);
    expect([de.count(), jp.count("pool"), snapshot.requests.length]).toEqual([0, 2, 0]);
  },
);

test("moves on from a forged index, and says so", async () => {
  const { de, jp, run } = await world();
  de.inject("InRelease", "bad-signature");
  const { resolve, notes } = run("de_DE");
  await resolve();
  expect(notes[0]).toMatch(new RegExp(`no good signature.*moving on to ${jp.url}`));
});

test("asks the snapshot archive only for a file that two mirrors lack", async () => {
  const { de, jp, snapshot, run } = await world();
  const [app] = await locked(run);
  for (const mirror of [de, jp]) mirror.inject("pool", "gone");
  await run("de_DE").download(app);
  expect([de.count("pool"), jp.count("pool"), snapshot.count("pool", "snapshot")]).toEqual([1, 1, 1]);
});

test("with every mirror down, says so and leaves the snapshot archive alone", async () => {
  const { de, jp, snapshot, run } = await world();
  for (const mirror of [de, jp]) mirror.inject("", "reset");
  expect(await failureOf(run("C").resolve())).toMatchObject({
    code: "no-mirror",
    hint: expect.stringContaining("--mirror"),
  });
  expect(snapshot.requests).toEqual([]);
});

test("takes a security update from the country's mirror while its own server is down", async () => {
  const { de, security, run } = await world();
  const [, , lib] = await locked(run);
  security.inject("", { status: 401 });
  await run("de_DE").download(lib);
  expect(de.count("debian-security/pool")).toBe(1);
});

test("asks none of the list where the user or the host's apt names a mirror", async () => {
  const { de, jp, security, run } = await world();
  const own = await serve((path) => files[path]);
  await run("de_DE", { mirror: own.url }).resolve();
  await run("de_DE", { sysroot: folderWith({ "etc/apt/sources.list": `deb ${own.url} trixie main` }) }).resolve();
  expect([de.count(), jp.count(), security.count()]).toEqual([0, 0, 0]);
  await run("de_DE", { mirror: jp.url }).resolve();
  expect([de.count(), jp.count("-security"), security.count("InRelease")]).toEqual([0, 0, 1]);
});
