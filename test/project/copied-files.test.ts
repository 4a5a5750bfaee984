import { execFileSync } from "node:child_process";
import { chmodSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { projectLayer } from "../../src/build/project-layer.ts";
import { readLayer } from "../../src/oci/layer-parts.ts";
import { copiedFiles } from "../../src/project/copied-files.ts";
import { Store } from "../../src/store/store.ts";
import { folderWith } from "../debian/fixtures.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

const files = {
  "a.py": "a",
  "src/b.py": "b",
  "src/c.txt": "c",
  "src/__pycache__/b.pyc": "",
  ".git/config": "",
  "[x].md": "",
};
const paths = (folder, copy, exclude = [], skipped = []) =>
  copiedFiles(folder, copy, exclude, skipped).map(({ path }) => path);

test.each([
  [["."], [], ["[x].md", "a.py", "src", "src/b.py", "src/c.txt"]],
  [["./src/"], ["*.txt"], ["src", "src/b.py"]],
  [["*.py", "[x].md"], [], ["[x].md", "a.py"]],
  [["**/*.py"], ["/a.py"], ["src", "src/b.py"]],
  [["."], ["src/", "*.md"], ["a.py"]],
])("copy %j less %j is %j", (copy, exclude, expected) =>
  expect(paths(folderWith(files), copy, exclude)).toEqual(expected),
);

test("the archive that is being written is not copied", () => {
  const folder = folderWith({ "a.py": "", "image.tar": "" });
  expect(paths(folder, ["."], [], [join(folder, "image.tar")])).toEqual(["a.py"]);
});

test.each(["../x", "src/../../x", "/etc/hostname", "~/.ssh", "", "../*"])("%j is not the project's", (path) =>
  expect(() => paths(folderWith(files), [path])).toThrow(/not a path within the project/),
);

test.each(["absent", "*.rs", ".git/config", "a.py/x"])("%j names nothing", (path) =>
  expect(() => paths(folderWith(files), [path])).toThrow(/names no file/),
);

test("no link is followed, and none may leave the project", () => {
  const [folder, outside] = [folderWith(files), folderWith({ secret: "" })];
  symlinkSync("../a.py", join(folder, "src/inner"));
  symlinkSync(outside, join(folder, "out"));
  expect(copiedFiles(folder, ["src/inner"], [], []).at(-1).link).toBe("../a.py");
  for (const path of ["out", "."])
    expect(() => paths(folder, [path])).toThrow(/out is a link to .*outside the project/);
  for (const path of ["out/secret", "out/*"]) expect(() => paths(folder, [path])).toThrow(/leads through the link out/);
  expect(() => paths(folder, ["*/secret"])).toThrow(/names no file/);
  expect(paths(folder, ["."], ["out"])).toContain("src/inner");
});

test("the layer is the same from any clone, and tar reads it", async () => {
  const store = new Store(temporaryFolder());
  onTestFinished(() => store.scope.close());
  const long = `${"é".repeat(100)}/${"n".repeat(200)}`;
  const layerOf = (folder) => projectLayer(store, folder, copiedFiles(folder, ["."], [], []));
  const [one, other] = [0o700, 0o4775].map((mode) => {
    const folder = folderWith({ run: "#!/bin/sh", [long]: "x".repeat(513) });
    chmodSync(join(folder, "run"), mode);
    utimesSync(join(folder, "run"), mode, mode);
    return folder;
  });
  const layer = await layerOf(one);
  expect((await layerOf(other)).digest).toBe(layer.digest);
  const input = await buffer(readLayer(layer));
  const tar = (...args) => execFileSync("tar", ["--numeric-owner", ...args], { input, encoding: "utf8" });
  expect(tar("-tv")).toMatch(/^-rwxr-xr-x 0\/0 .* app\/run$/m);
  expect(tar("-xO", `app/${long}`)).toBe("x".repeat(513));

  const seen = copiedFiles(one, ["."], [], []);
  writeFileSync(join(one, "run"), "longer than it was");
  await expect(projectLayer(store, one, seen)).rejects.toMatchObject({ code: "file-changed" });
});
