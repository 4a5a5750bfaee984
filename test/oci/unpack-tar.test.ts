import { existsSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, it } from "vitest";
import { TreeWriter } from "../../src/oci/tree-writer.ts";
import { unpackTar } from "../../src/oci/unpack-tar.ts";
import { temporaryFolder } from "../support/gpuenv.ts";
import { tar } from "./made-up-tar.ts";

function place() {
  const outside = temporaryFolder();
  writeFileSync(join(outside, "secret"), "mine");
  const tree = new TreeWriter(join(outside, "root"));
  return { outside, root: tree.root, unpack: (bytes) => unpackTar(Readable.from([bytes]), tree) };
}

describe("unpackTar", () => {
  it("lays a layer over another, with whiteouts, links and no set-ID bits", async () => {
    const { root, unpack } = place();
    await unpack(
      tar([
        { path: "a/old", text: "1" },
        { path: "a/kept", text: "2" },
        { path: "b/old", text: "3" },
      ]),
    );
    await unpack(
      tar([
        { path: "a/.wh.old" },
        { path: "b/new", text: "4", mode: 0o4755 },
        { path: "b/.wh..wh..opq" },
        { path: "hard", type: "Link", linkpath: "./a/kept" },
        { path: "soft", type: "SymbolicLink", linkpath: "/a/kept" },
      ]),
    );
    expect([readdirSync(join(root, "a")), readdirSync(join(root, "b"))]).toEqual([["kept"], ["new"]]);
    expect(statSync(join(root, "b/new")).mode & 0o7777).toBe(0o755);
    expect([readFileSync(join(root, "hard"), "utf8"), readlinkSync(join(root, "soft"))]).toEqual(["2", "/a/kept"]);
  });

  it.each([
    ["a parent folder", () => [{ path: "../secret", text: "x" }]],
    ["an absolute path", (outside) => [{ path: `${outside}/secret`, text: "x" }]],
    [
      "a path behind a link",
      () => [
        { path: "up", type: "SymbolicLink", linkpath: ".." },
        { path: "up/secret", text: "x" },
      ],
    ],
    ["a hard link out", () => [{ path: "in", type: "Link", linkpath: "../secret" }]],
    [
      "a hard link behind a link",
      () => [
        { path: "up", type: "SymbolicLink", linkpath: ".." },
        { path: "in", type: "Link", linkpath: "up/secret" },
      ],
    ],
  ])("refuses %s", async (_, entries) => {
    const { outside, root, unpack } = place();
    await expect(unpack(tar(entries(outside)))).rejects.toMatchObject({ code: "unsafe-archive" });
    expect(readFileSync(join(outside, "secret"), "utf8")).toBe("mine");
    expect(existsSync(join(root, "in"))).toBe(false);
  });

  it("replaces a link, and neither writes nor removes through it", async () => {
    const { outside, unpack } = place();
    await unpack(
      tar([
        { path: "a", type: "SymbolicLink", linkpath: "../secret" },
        { path: "up", type: "SymbolicLink", linkpath: ".." },
      ]),
    );
    await unpack(tar([{ path: "a", text: "x" }, { path: "up/.wh.secret" }, { path: ".wh..." }]));
    expect(readFileSync(join(outside, "secret"), "utf8")).toBe("mine");
  });

  it("refuses a truncated archive", async () => {
    const whole = tar([{ path: "a", text: "x".repeat(2000) }]);
    await expect(place().unpack(whole.subarray(0, 1200))).rejects.toMatchObject({ code: "damaged-archive" });
  });
});
