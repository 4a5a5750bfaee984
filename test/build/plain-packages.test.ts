import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, it } from "vitest";
import { digestOf, hexOf } from "../../src/base/digest.ts";
import { PlainPackages } from "../../src/build/plain-packages.ts";
import { seedDecoder } from "../../src/build/seed-decoder.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { readLockFile } from "../../src/lock/lock-file.ts";
import { storeLayer } from "../../src/oci/layer-writer.ts";
import { Store } from "../../src/store/store.ts";
import { repository, temporaryFolder } from "../support/gpuenv.ts";
import { realFile } from "../support/mirror.ts";

const store = new Store(join(temporaryFolder(), "a store: with\na line break"));
const downloadOf = ({ sha256 }) => join(store.root, "downloads", sha256);
let plain;

beforeAll(async () => {
  const catalog = await loadCatalog();
  const [{ groups }] = (await readLockFile(join(repository, "images/locks/rusticl.lock"))).environments;
  const download = async (item) => {
    if (item.path) writeFileSync(downloadOf(item), await realFile(`${item.archive}/${item.path}`));
    return downloadOf(item);
  };
  const decoder = seedDecoder({ store, catalog }, { suite: "trixie", packages: groups.base }, download);
  plain = new PlainPackages(store, download, decoder);
});
afterAll(() => plain.discard());

async function madeUpPackage(files, spoil = (bytes) => bytes) {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "p/DEBIAN"), { recursive: true, mode: 0o755 });
  const control = "Package: made-up\nVersion: 1\nArchitecture: all\nMaintainer: -\nDescription: -\n";
  for (const [name, content] of Object.entries({ "DEBIAN/control": control, ...files })) {
    writeFileSync(join(folder, "p", name), content);
  }
  await execa("dpkg-deb", ["--root-owner-group", "-Zxz", "-z0", "--build", "p", "p.deb"], { cwd: folder });
  const bytes = spoil(readFileSync(join(folder, "p.deb")));
  const item = { name: "made-up", size: bytes.length, sha256: hexOf(digestOf(bytes)) };
  writeFileSync(downloadOf(item), bytes);
  return item;
}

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

it("prunes a large package ahead of dpkg", async () => {
  const item = await madeUpPackage({ dropped: randomBytes(7e6), kept: "text" });
  const pruned = await plain.fileForDpkg(item, { isWanted: (path) => path !== "dropped" });
  expect(statSync(pruned).size).toBeLessThan(1e5);
  expect([await contentOf(pruned, "dropped"), await contentOf(pruned, "kept")]).toEqual(["", "text"]);
  expect(await contentOf(await plain.fileOf(item), "dropped")).toHaveLength(7e6);
});

it("lends a large library, and gives a layer the bytes that tar would have written for it", async () => {
  const library = randomBytes(7e6 + 1);
  const item = await madeUpPackage({ "libbig.so.1": library, "big.data": Buffer.alloc(2e6) });
  const loans = plain.newLoans();
  const [lent, whole] = [temporaryFolder(), temporaryFolder()];
  await execa("dpkg-deb", ["--extract", await plain.fileForDpkg(item, { isWanted: () => true, loans }), lent]);
  await execa("dpkg-deb", ["--extract", downloadOf(item), whole]);
  expect(readlinkSync(join(lent, "libbig.so.1"))).toBe("/run/gpuenv/lent/0");
  const inputs = temporaryFolder();
  loans.addTo(inputs);
  expect(readFileSync(join(inputs, "lent/0")).equals(library)).toBe(true);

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
});
