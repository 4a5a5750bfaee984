import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { DebianClient } from "../../src/sources/debian/debian-client.ts";
import { PackageIndex } from "../../src/sources/debian/package-index.ts";
import { Store } from "../../src/store/store.ts";
import { temporaryFolder } from "../support/gpuenv.ts";
import { startMirror } from "../support/mirror.ts";
import { binary, distribution, newKey, source } from "../support/mirror-archive.ts";
import { silentReporter } from "../support/reporter.ts";

export function folderWith(files) {
  const root = temporaryFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

export function indexOf(binaries) {
  return new PackageIndex([{ archive: "debian", bytes: Buffer.from(binaries.map(({ text }) => text).join("")) }]);
}

export function requestFor(packages, more = {}) {
  return { suite: "trixie", groups: [{ name: "all", packages }], sources: [], bounds: {}, ...more };
}

export const versionsIn = (packages) => packages.map(({ name, version }) => `${name}=${version}`);

/** The error of a promise that must fail. */
export function failureOf(promise) {
  return promise.then(
    () => Promise.reject(new Error("it did not fail")),
    (error) => error,
  );
}

export const key = await newKey();
const keysFolder = folderWith({ "test.asc": key.publicKey.armor() });
const noAptSettings = folderWith({ "etc/apt/sources.list": "" });

/** A client with a new store, which records what it tells the user. */
export function newClient({ home = temporaryFolder(), ...options }) {
  const store = new Store(home);
  const [notes, warnings, tasks] = [[], [], []];
  const start = (title) => tasks.push(title) && silentReporter.start(title);
  const reporter = { start, note: (text) => notes.push(text), warn: (text) => warnings.push(text) };
  const defaults = { snapshot: "off", sysroot: noAptSettings, env: {}, keysFolder };
  const client = new DebianClient({ ...defaults, store, reporter, ...options });
  onTestFinished(() => store.scope.close());
  return { client, store, reporter, notes, warnings, tasks };
}

/** `app` needs `lib`, which has a security update, and `data`, which has an update. */
export async function smallArchive() {
  return {
    ...(await distribution("trixie", key, {
      binaries: [binary("app", { Depends: "lib, data" }), binary("lib"), binary("data"), binary("extra")],
      sources: [source("app", "1"), source("lib", "1")],
    })),
    ...(await distribution("trixie-updates", key, {
      binaries: [binary("data", { Version: "2" })],
      release: { Date: "Sun, 02 Mar 2025 02:10:00 UTC" },
    })),
    ...(await distribution("trixie-security", key, {
      binaries: [binary("lib", { Version: "1+deb13u1" })],
      sources: [source("lib", "1+deb13u1")],
      release: { Date: "Mon, 03 Mar 2025 21:00:00 UTC" },
    })),
  };
}

export async function serve(upstream) {
  const mirror = await startMirror(upstream);
  onTestFinished(() => mirror.close());
  return mirror;
}

/** A mirror of `smallArchive`, whose `files` a test may change, and a client that uses it. */
export async function smallMirror(optionsFor = () => ({})) {
  const files = await smallArchive();
  const mirror = await serve((path) => files[path]);
  const made = newClient({ mirror: mirror.url, ...optionsFor(mirror) });
  const resolve = (options = {}, request = requestFor(["app"])) =>
    made.client.resolve(request, { allowExpired: false, ...options });
  return { files, mirror, resolve, ...made };
}
