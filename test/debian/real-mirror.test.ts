import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shippedPath } from "../../src/base/installation.ts";
import { readKeys, readRelease } from "../../src/sources/debian/release.ts";
import { sharedStore } from "../support/gpuenv.ts";
import { realFile } from "../support/mirror.ts";
import { newClient, requestFor, serve } from "./fixtures.ts";

const keys = await readKeys(shippedPath("images/keys"));

test("resolves and downloads from Debian's own signed index", async () => {
  const mirror = await serve();
  const { client, store } = newClient({ mirror: mirror.url, home: sharedStore, keysFolder: undefined });
  const { groups, date } = await client.resolve(requestFor(["hello"]), { allowExpired: true });
  expect(groups.all.map(({ name }) => name)).toEqual(expect.arrayContaining(["bash", "dpkg", "hello", "libc6"]));
  const path = await client.download(
    groups.all.find(({ name }) => name === "hello"),
    { label: "hello", date },
  );
  expect(readFileSync(path, "latin1")).toMatch(/^!<arch>\ndebian-binary/);
  store.close();
});

test("one bad signature among Debian's several is enough to refuse a release", async () => {
  const text = String(await realFile("debian/dists/trixie/InRelease"));
  await readRelease(text, "trixie", keys, "InRelease");
  const at = text.indexOf("\n", text.indexOf("BEGIN PGP SIGNATURE") + 300) + 5;
  const damaged = text.slice(0, at) + (text[at] === "A" ? "B" : "A") + text.slice(at + 1);
  await expect(readRelease(damaged, "trixie", keys, "InRelease")).rejects.toMatchObject({ code: "bad-signature" });
});

test("the docs list the fingerprints of the shipped keys, and no others", () => {
  const listed = readFileSync(shippedPath("docs/mirrors.md"), "utf8").match(/\b[0-9A-F]{40}\b/g);
  expect(listed.sort()).toEqual(keys.map((key) => key.getFingerprint().toUpperCase()).sort());
});
