import { randomBytes } from "node:crypto";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { digestOf, hexOf } from "../../src/base/digest.ts";
import { contentOf, readLayer } from "../../src/oci/layer-parts.ts";
import { storeLayer } from "../../src/oci/layer-writer.ts";
import { findLayer } from "../../src/oci/layers.ts";
import { rootFolder } from "../../src/oci/root-folder.ts";
import { Store } from "../../src/store/store.ts";
import { temporaryFolder } from "../support/gpuenv.ts";
import { tar } from "./made-up-tar.ts";

const large = randomBytes(20_000).toString("hex");
const newStore = () => new Store(temporaryFolder());
const put = (store, bytes, step = bytes.length) =>
  storeLayer(store, async (output) => {
    for (let start = 0; start < bytes.length; start += step) output.write(bytes.subarray(start, start + step));
  });

describe("a stored layer", () => {
  it.each(["gnu", "posix"])("gives a %s tar back byte for byte, in whatever pieces it came", async (format) => {
    const cwd = temporaryFolder();
    mkdirSync(join(cwd, "d"));
    for (const size of [0, 1, 511, 512, 513, 20_000, 1_100_000])
      writeFileSync(join(cwd, "d", `${"é".repeat(size % 100)}${size}`), randomBytes(size));
    await execa("sh", ["-c", "ln d/0 d/hard && ln -s $(seq -s / 60) d/soft && mkfifo d/pipe"], { cwd });
    await execa("tar", ["-cf", "all.tar", `--format=${format}`, "d"], { cwd });
    const bytes = readFileSync(join(cwd, "all.tar"));
    const roundTrip = async (step) => {
      const layer = await put(newStore(), bytes, step);
      expect(layer).toMatchObject({ digest: digestOf(bytes), size: bytes.length });
      expect((await buffer(readLayer(layer))).equals(bytes)).toBe(true);
    };
    await fc.assert(fc.asyncProperty(fc.integer({ min: 100, max: 70_000 }), roundTrip), {
      numRuns: 8,
      examples: [[512]],
    });
  });

  it("shares a file with other layers and with roots, unless its mode differs", async () => {
    const store = newStore();
    const one = await put(
      store,
      tar([
        { path: "a", text: large },
        { path: "gone", text: "1" },
      ]),
    );
    const other = await put(
      store,
      tar([{ path: "b", text: large }, { path: "c", text: large, mode: 0o755 }, { path: ".wh.gone" }]),
    );
    const [alone, both] = [
      await rootFolder(store, { layers: [one] }),
      await rootFolder(store, { layers: [one, other] }),
    ];
    const inodes = [join(alone, "a"), join(both, "a"), join(both, "b"), join(both, "c")].map(
      (path) => statSync(path).ino,
    );
    expect(inodes.map((inode) => inode === inodes[0])).toEqual([true, true, true, false]);
    expect([readdirSync(alone), readdirSync(both)]).toEqual([
      ["a", "gone"],
      ["a", "b", "c"],
    ]);
  });

  it("is not stored where the tar is cut short, or points outside its root", async () => {
    const store = newStore();
    await expect(put(store, tar([{ path: "a", text: large }]).subarray(0, 3000))).rejects.toMatchObject({
      code: "damaged-archive",
    });
    await expect(put(store, tar([{ path: "../a", text: "1" }]))).rejects.toMatchObject({ code: "unsafe-archive" });
    expect(readdirSync(join(store.root, "layers"))).toEqual([]);
  });

  it("outlives new file times, and is missing once a file has been written to", async () => {
    const store = newStore();
    const layer = await put(store, tar([{ path: "a", text: large }]));
    utimesSync(contentOf(layer, 0), 5, 5);
    expect(await findLayer(store, layer)).toEqual(layer);
    appendFileSync(join(await rootFolder(store, { layers: [layer] }), "a"), "damage");
    expect(await findLayer(store, layer)).toBeUndefined();
    const again = await put(store, tar([{ path: "a", text: large }]));
    expect(readFileSync(join(await rootFolder(store, { layers: [again] }), "a"), "utf8")).toBe(large);
  });

  it("replaces a damaged copy that nothing has looked at", async () => {
    const store = newStore();
    const bytes = tar([{ path: "a", text: large }]);
    appendFileSync(contentOf(await put(store, bytes), "frame"), "damage");
    expect((await buffer(readLayer(await put(store, bytes)))).equals(bytes)).toBe(true);
  });

  it("does not hand a rotten file on to the layer that replaces it", async () => {
    const store = newStore();
    const bytes = tar([{ path: "a", text: large }]);
    const layer = await put(store, bytes);
    const { atime, mtime } = statSync(contentOf(layer, 0));
    writeFileSync(contentOf(layer, 0), "x".repeat(large.length));
    utimesSync(contentOf(layer, 0), atime, mtime);
    await expect(buffer(readLayer(layer))).rejects.toMatchObject({ code: "damaged-store" });
    expect(existsSync(layer.folder)).toBe(false);
    expect((await buffer(readLayer(await put(store, bytes)))).equals(bytes)).toBe(true);
  });

  it("is found in the tar file that gpuenv 0.1.0 kept, unless that is damaged", async () => {
    const store = newStore();
    const bytes = tar([{ path: "a", text: large }]);
    const [digest, wrong] = [digestOf(bytes), digestOf("another")];
    for (const name of [digest, wrong]) writeFileSync(join(store.root, "layers", hexOf(name)), bytes);
    expect((await buffer(readLayer(await findLayer(store, { digest, size: bytes.length })))).equals(bytes)).toBe(true);
    expect(await findLayer(store, { digest: wrong })).toBeUndefined();
  });
});
