import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { temporaryFolder } from "../support/gpuenv.ts";
import { sha256 } from "../support/mirror-archive.ts";
import { failureOf, newClient, serve } from "./fixtures.ts";

const contentOf = (name) => Buffer.from(name.repeat(20_000));
const fileOf = (name, archive = "debian") => {
  const content = contentOf(name);
  return { archive, path: `pool/main/${name}`, size: content.length, sha256: sha256(content) };
};
const file = fileOf("libfoo++_1~rc1.deb");
const details = { label: "libfoo++ 1~rc1", date: "20250301T120000Z" };

async function setUp(optionsFor = () => ({})) {
  const mirror = await serve((path) => contentOf(path.split("/").at(-1)));
  const made = newClient({ mirror: mirror.url, ...optionsFor(mirror) });
  const download = (more = {}) => made.client.download(file, { ...details, ...more });
  return { mirror, download, stored: () => readdirSync(join(made.store.root, "downloads")), ...made };
}
const withSnapshot = (mirror) => ({ snapshot: mirror.snapshotUrl });
// It also caps the pause between tries.
const hurried = { stallSeconds: "0.05" };

test("stores a file once, and fetches a damaged one again", async () => {
  const { mirror, client, download } = await setUp();
  expect(client.isStored(file)).toBe(false);
  const path = await download();
  expect(client.isStored(file)).toBe(true);
  await download();
  expect(mirror.count()).toBe(1);
  writeFileSync(path, Buffer.alloc(file.size));
  expect(sha256(readFileSync(await download()))).toBe(file.sha256);
  expect(mirror.count()).toBe(2);
});

test("eight clients of one store download once, and each one's progress is complete", async () => {
  const home = temporaryFolder();
  const { mirror } = await setUp();
  mirror.inject("libfoo", () => setTimeout(200));
  const totals = await Promise.all(
    Array.from({ length: 8 }, async () => {
      let total = 0;
      await newClient({ home, mirror: mirror.url }).client.download(file, { ...details, onBytes: (n) => (total += n) });
      return total;
    }),
  );
  expect(mirror.count()).toBe(1);
  expect(totals).toEqual(Array(8).fill(file.size));
});

test("takes six at a time, in order, over kept connections", async () => {
  const { mirror, client } = await setUp();
  const held = [];
  let holding = true;
  mirror.inject("", () => (holding ? new Promise((release) => held.push(release)) : undefined));
  const files = Array.from({ length: 30 }, (_, i) => fileOf(`p${i}`));
  const done = Promise.all(files.map((one) => client.download(one, details)));
  await vi.waitUntil(() => held.length === 6, 10_000);
  held[0]();
  await vi.waitUntil(() => held.length === 7, 10_000);
  expect(mirror.requests[6].path).toMatch(/p6$/);
  holding = false;
  for (const release of held) release();
  await done;
  expect(mirror.load.peak).toBe(6);
  expect(mirror.load.connections).toBeLessThanOrEqual(12);
});

describe("faults", () => {
  test.each(["truncate", "short", "reset", "stall", "silence", { status: 503 }, { status: 429 }])(
    "%j is retried, and no byte is counted twice",
    async (fault) => {
      const { mirror, download, notes } = await setUp(() => ({ stallSeconds: "0.4" }));
      mirror.inject("libfoo", fault, { times: 1 });
      let total = 0;
      expect(sha256(readFileSync(await download({ onBytes: (n) => (total += n) })))).toBe(file.sha256);
      expect(total).toBe(file.size);
      expect(notes[0]).toMatch(/libfoo.*trying again/);
    },
  );

  test("waits as long as Retry-After asks", async () => {
    const { mirror, download } = await setUp();
    mirror.inject("libfoo", { status: 429, headers: { "retry-after": "1" } }, { times: 1 });
    const start = performance.now();
    await download();
    expect(performance.now() - start).toBeGreaterThan(950);
  });

  test("a lasting fault ends after five tries, and is not taken for a file that is gone", async () => {
    const { mirror, download, stored } = await setUp((mirror) => ({ ...hurried, ...withSnapshot(mirror) }));
    mirror.inject("libfoo", { status: 500 });
    expect(await failureOf(download())).toMatchObject({ code: "download-failed", exitStatus: 1 });
    expect([mirror.count(), mirror.count("", "snapshot"), stored()]).toEqual([5, 0, []]);
  });

  test.each(["corrupt", "pad"])("%s is refused by name, at once, and not stored", async (fault) => {
    const { mirror, download, stored } = await setUp(withSnapshot);
    mirror.inject("libfoo", fault, { times: 1 });
    const error = await failureOf(download());
    expect(error.code).toBe("hash-mismatch");
    expect(error.message).toMatch(/libfoo\+\+ 1~rc1.*SHA-256/);
    expect([mirror.requests.length, stored()]).toEqual([1, []]);
    await download();
    expect(stored()).toEqual([file.sha256]);
  });

  test("a download that is cut goes on from there, for as long as each try brings more", async () => {
    const { mirror, download, stored } = await setUp(() => ({ stallSeconds: "0.3" }));
    mirror.inject("libfoo", "truncate", { times: 7 });
    expect(sha256(readFileSync(await download()))).toBe(file.sha256);
    const ranges = mirror.requests.map(({ headers }) => headers.range);
    expect(ranges.slice(0, 3)).toEqual([undefined, `bytes=${file.size / 2}-`, `bytes=${file.size * 0.75}-`]);
    expect(stored()).toEqual([file.sha256]);
  });

  test("a later run goes on where an interrupted one ended", async () => {
    const home = temporaryFolder();
    const { mirror, store, download } = await setUp(() => ({ home }));
    mirror.inject("libfoo", "stall", { times: 1 });
    const part = join(store.root, "downloads", `${file.sha256}.part`);
    let after = 0;
    await failureOf(download({ onBytes: () => statSync(part).size === file.size / 2 && store.scope.close() }));
    const { client } = newClient({ home, mirror: mirror.url });
    const path = await client.download(file, { ...details, onBytes: (n) => (after += n) });
    expect([sha256(readFileSync(path)), after]).toEqual([file.sha256, file.size]);
    expect(mirror.requests[1].headers.range).toBe(`bytes=${file.size / 2}-`);
  });

  test.each([
    ["damaged", Buffer.alloc(999), undefined, 2],
    ["too long", Buffer.alloc(file.size + 1), undefined, 2],
    ["of no use to a server with no ranges", Buffer.alloc(999), "no-ranges", 1],
  ])("a kept part that is %s is given up", async (_, part, fault, requests) => {
    const { mirror, store, download } = await setUp();
    mirror.inject("libfoo", fault);
    writeFileSync(join(store.root, "downloads", `${file.sha256}.part`), part);
    expect([sha256(readFileSync(await download())), mirror.count()]).toEqual([file.sha256, requests]);
  });

  test("a full disk is ENOSPC, and is not retried", async () => {
    const { mirror, store, download } = await setUp();
    symlinkSync("/dev/full", join(store.root, "downloads", `${file.sha256}.part`));
    expect((await failureOf(download())).code).toBe("ENOSPC");
    expect(mirror.count()).toBe(1);
  });

  test("a loop of redirects ends", async () => {
    const { mirror, download } = await setUp();
    mirror.inject("libfoo", (location) => ({ status: 302, headers: { location } }));
    expect((await failureOf(download())).message).toContain("more than 10 redirects");
  });

  test("closing ends a stalled download", async () => {
    const { mirror, store, download } = await setUp();
    mirror.inject("libfoo", "stall");
    const failure = failureOf(download({ onBytes: () => store.scope.close() }));
    expect((await failure).name).toBe("AbortError");
  });
});

describe("a file that has left the mirror", () => {
  test("comes from the snapshot archive, through its redirect", async () => {
    const { mirror, client } = await setUp(withSnapshot);
    mirror.inject("debian-security", { status: 403 });
    await client.download(fileOf("ssl.deb", "debian-security"), details);
    expect(mirror.requests.map(({ path }) => path)).toEqual([
      "/debian-security/pool/main/ssl.deb",
      "/archive/debian-security/20250301T120000Z/pool/main/ssl.deb",
    ]);
  });

  test.each([
    ["off", undefined],
    ["without it", "gone"],
    ["down", "reset"],
  ])("is unavailable when the snapshot archive is %s", async (_, fault) => {
    const { mirror, download } = await setUp((mirror) => ({ ...hurried, ...(fault && withSnapshot(mirror)) }));
    mirror.inject("pool", "gone");
    mirror.inject("pool", fault, { on: "snapshot" });
    expect(await failureOf(download())).toMatchObject({
      code: "file-unavailable",
      message: expect.stringContaining("libfoo++ 1~rc1"),
    });
  });

  const limited = (seconds) => ({ status: 429, headers: { "retry-after": String(seconds) } });

  test("waits out the archive's rate limit, past the stall limit and past five tries, and shows it", async () => {
    const { mirror, client, tasks } = await setUp((mirror) => ({ stallSeconds: "0.5", ...withSnapshot(mirror) }));
    mirror.inject("pool", "gone");
    const asked = [];
    const inASecond = () => (asked.push(Date.now()) < 7 ? limited(1) : undefined);
    mirror.inject("pool", inASecond, { on: "snapshot" });
    await Promise.all([..."abcd"].map((name) => client.download(fileOf(name), details)));
    expect(asked.at(-1) - asked[0]).toBeGreaterThan(2900);
    expect(asked).toHaveLength(10);
    expect(tasks).toContain("waiting 1 s: the snapshot archive limits its rate");
  });

  test.each([
    ["in seconds", () => 300],
    ["as a date", () => new Date(Date.now() + 300_500).toUTCString()],
  ])("waits five minutes when they are asked for %s, unless other versions would do", async (_, retryAfter) => {
    const { mirror, client, store, download, tasks } = await setUp(withSnapshot);
    mirror.inject("pool", "gone");
    mirror.inject("pool", limited(retryAfter()), { on: "snapshot" });
    const error = await failureOf(client.hurried().download(file, details));
    expect(error).toMatchObject({ code: "file-unavailable", mayComeLater: true });
    const waiting = failureOf(download());
    await vi.waitUntil(() => tasks.some((title) => /^waiting (29\d|300) s/.test(title)), 10_000);
    expect(mirror.count("", "snapshot")).toBe(1);
    await store.scope.close();
    expect((await waiting).name).toBe("AbortError");
  });

  test("gives up on an archive that asks for an hour", async () => {
    const { mirror, download } = await setUp(withSnapshot);
    mirror.inject("pool", "gone");
    mirror.inject("pool", limited(3600), { on: "snapshot" });
    expect((await failureOf(download())).message).toMatch(/429.*limits its rate.*3600 s/);
  });

  test("is checked there too", async () => {
    const { mirror, download } = await setUp(withSnapshot);
    mirror.inject("pool", "gone");
    mirror.inject("pool", "corrupt", { on: "snapshot" });
    expect((await failureOf(download())).code).toBe("hash-mismatch");
  });

  test("with no mirror, a snapshot archive that is down does not make a file gone", async () => {
    const { mirror, download } = await setUp((mirror) => ({ ...hurried, ...withSnapshot(mirror), mirror: undefined }));
    mirror.inject("pool", { status: 503 }, { on: "snapshot" });
    expect((await failureOf(download())).code).toBe("download-failed");
  });
});
