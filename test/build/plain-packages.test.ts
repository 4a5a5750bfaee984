import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism, getPriority } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { execa } from "execa";
import { afterAll, beforeAll, expect, it } from "vitest";
import { largeFilesOf } from "../../scripts/map-packages.ts";
import { digestOf } from "../../src/base/digest.ts";
import { shippedMapOf } from "../../src/build/package-maps.ts";
import { PlainPackages } from "../../src/build/plain-packages.ts";
import { seedDecoder } from "../../src/build/seed-decoder.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { readLockFile } from "../../src/lock/lock-file.ts";
import { readLayer } from "../../src/oci/layer-parts.ts";
import { storeLayer } from "../../src/oci/layer-writer.ts";
import { Store } from "../../src/store/store.ts";
import { repository, temporaryFolder } from "../support/gpuenv.ts";
import { packageInStore } from "../support/made-up-package.ts";
import { realFile } from "../support/mirror.ts";

const store = new Store(join(temporaryFolder(), "a store: with\na line break"));
const downloadOf = ({ sha256 }) => join(store.root, "downloads", sha256);
let plain;
let decoder;

beforeAll(async () => {
  const catalog = await loadCatalog();
  const [{ groups }] = (await readLockFile(join(repository, "images/locks/rusticl.lock"))).environments;
  const download = async (item) => {
    if (item.path) writeFileSync(downloadOf(item), await realFile(`${item.archive}/${item.path}`));
    return downloadOf(item);
  };
  decoder = seedDecoder({ store, catalog }, { suite: "trixie", packages: groups.base }, download);
  plain = new PlainPackages(store, download, decoder);
});
afterAll(() => plain.discard());

const madeUpPackage = (files, spoil) => packageInStore(store.root, { files, spoil });

async function contentOf(deb, name) {
  const folder = temporaryFolder();
  await execa("dpkg-deb", ["--extract", deb, folder]);
  return readFileSync(join(folder, name), "latin1");
}

it("names a package that does not decode, and goes on with the next", async () => {
  const damaged = await madeUpPackage({ file: randomBytes(5000) }, (bytes) => bytes.fill(0, 3000, 3100));
  await expect(plain.fileOf(damaged)).rejects.toThrow(/decompressing made-up failed:.*corrupt/s);
  const file = await plain.fileOf(await madeUpPackage({ file: "text ".repeat(10_000) }));
  expect(readFileSync(file, "latin1")).toContain("text text text");
  expect(await contentOf(file, "file")).toBe("text ".repeat(10_000));
});

it("gives way to a step by running one decoder fewer, and never by a priority that a busy machine would starve", async () => {
  const marker = randomBytes(8).toString("hex");
  writeFileSync(join((await decoder).root, marker), "");
  const inRoot = () => readdirSync("/proc").filter((pid) => existsSync(`/proc/${pid}/cwd/${marker}`));
  const others = inRoot();
  const shells = () => inRoot().filter((pid) => !others.includes(pid));
  const cores = availableParallelism();
  const own = new PlainPackages(store, async (item) => downloadOf(item), decoder);
  const decodeAtOnce = async (count) => {
    const items = await Promise.all(Array.from({ length: count }, () => madeUpPackage({ file: randomBytes(9) })));
    await Promise.all(items.map((item) => own.fileOf(item)));
  };

  await decodeAtOnce(1);
  const step = new AbortController();
  own.leaveCoreUntil(once(step.signal, "abort"));
  await decodeAtOnce(cores);
  expect(shells()).toHaveLength(Math.max(1, cores - 1));
  step.abort();
  await decodeAtOnce(cores);
  expect(shells().map((pid) => getPriority(Number(pid)))).toEqual(Array(cores).fill(getPriority()));
  own.discard();
});

it("prunes a large package ahead of dpkg", async () => {
  const item = await madeUpPackage({ dropped: randomBytes(7e6), kept: "text" });
  const pruned = await plain.fileForDpkg(item, { isWanted: (path) => path !== "dropped" });
  expect(statSync(pruned).size).toBeLessThan(1e5);
  expect([await contentOf(pruned, "dropped"), await contentOf(pruned, "kept")]).toEqual(["", "text"]);
  expect(await contentOf(await plain.fileOf(item), "dropped")).toHaveLength(7e6);
});

it("gives a large package back byte for byte where nothing is taken out, though files straddle its blocks", async () => {
  const files = Array.from({ length: 900 }, (_, index) => [`file-${index}`, randomBytes(7000 + index * 3)]);
  const item = await madeUpPackage(Object.fromEntries(files));
  const hollowed = await plain.fileForDpkg(item, { isWanted: () => true });
  expect(readFileSync(hollowed).equals(readFileSync(await plain.fileOf(item)))).toBe(true);
});

it("removes a copy that is no longer needed, and makes it again on demand", async () => {
  const item = await madeUpPackage({ file: "again" });
  const first = await plain.fileOf(item);
  await plain.forget([item]);
  expect([existsSync(first), await contentOf(await plain.fileOf(item), "file")]).toEqual([false, "again"]);
});

it("lends a large library, and gives a layer the bytes that tar would have written for it", async () => {
  const library = randomBytes(7e6 + 1);
  const item = await madeUpPackage({ "libbig.so.1": library, "big.data": Buffer.alloc(2e6) });
  const loans = plain.newLoans();
  const [lent, whole] = [temporaryFolder(), temporaryFolder()];
  await execa("dpkg-deb", [
    "--extract",
    await plain.fileForDpkg(item, { isWanted: () => true, lend: loans.from(item) }),
    lent,
  ]);
  await execa("dpkg-deb", ["--extract", downloadOf(item), whole]);
  const inputs = temporaryFolder();
  loans.addTo(inputs);
  expect(readFileSync(readlinkSync(join(lent, "libbig.so.1")).replace("/run/gpuenv", inputs)).equals(library)).toBe(
    true,
  );

  const tarOf = async (cwd) => {
    const args = ["-c", "--format=gnu", "--blocking-factor=1", "--mtime=@0", "libbig.so.1", "big.data"];
    return Buffer.from((await execa("tar", args, { cwd, encoding: "buffer", stripFinalNewline: false })).stdout);
  };
  const withLink = await tarOf(lent);
  const layer = await storeLayer(
    store,
    async (tar) => tar.write(withLink),
    (block) => loans.repay(block),
  );
  expect(layer.digest).toBe(digestOf(await tarOf(whole)));
  expect(digestOf(await buffer(readLayer(layer)))).toBe(layer.digest);
});

it("gives the same files where a map lets it skip blocks, and does not read those", async () => {
  const sizes = { a: 700, "b-drop": 2_500_000, "c-drop": 3_000_001, d: 2_000_000, "e-drop": 3_500_000, f: 9 };
  const files = Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, randomBytes(size)]));
  const item = await madeUpPackage(files);
  const map = await largeFilesOf(downloadOf(item));
  expect(map.map(({ path }) => path)).toEqual(["b-drop", "c-drop", "d", "e-drop"]);
  const spoilt = readFileSync(downloadOf(item)).fill(0, 3_300_000, 3_300_100);
  writeFileSync(downloadOf(item), spoilt);

  const hollowing = { isWanted: (path) => !path.endsWith("drop") };
  await expect(plain.fileForDpkg(item, hollowing)).rejects.toThrow(/corrupt/);
  const mapped = new PlainPackages(
    store,
    async (one) => downloadOf(one),
    decoder,
    () => map,
  );
  const folder = temporaryFolder();
  await execa("dpkg-deb", ["--extract", await mapped.fileForDpkg(item, hollowing), folder]);
  mapped.discard();
  for (const [name, content] of Object.entries(files))
    expect(readFileSync(join(folder, name)).equals(name.endsWith("drop") ? Buffer.alloc(0) : content), name).toBe(true);
});

it("has maps for the default image's packages that are mostly pruned", async () => {
  const [{ groups }] = (await readLockFile(join(repository, "images/locks/rusticl.lock"))).environments;
  const mapped = groups.stack.filter(({ sha256 }) => shippedMapOf(sha256).length > 0);
  expect(mapped.map(({ name }) => name)).toEqual(["libclc-19", "libz3-4", "mesa-opencl-icd"]);
});
