import { randomBytes } from "node:crypto";
import { closeSync, mkdirSync, openSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { hollowTar } from "../../src/build/hollow-tar.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

const longName = `drop-${"x".repeat(120)}-keep`;
const sizes = {
  "a-keep": 1_500_001,
  "b-drop": 2_000_003,
  "c-drop": 700,
  "d-keep": 3_000_007,
  "e-drop": 1 << 20,
  [longName]: 1 << 21,
};

it.each(["gnu", "posix"])("empties only the large unwanted files of a %s tar, as GNU tar reads it", async (format) => {
  const [cwd, out] = [temporaryFolder(), temporaryFolder()];
  mkdirSync(join(cwd, "usr"));
  for (const [name, size] of Object.entries(sizes)) writeFileSync(join(cwd, "usr", name), randomBytes(size));
  symlinkSync("d-keep", join(cwd, "usr/link-drop"));
  const plainHeaders = format === "posix" ? ["--pax-option=delete=atime,delete=ctime", "--mtime=@0"] : [];
  const options = { cwd, encoding: "buffer", stripFinalNewline: false };
  const { stdout } = await execa("tar", ["-c", `--format=${format}`, ...plainHeaders, "--sort=name", "./usr"], options);
  const file = join(cwd, "archive");
  writeFileSync(file, Buffer.concat([Buffer.from("before"), stdout]));

  const descriptor = openSync(file, "r+");
  hollowTar(descriptor, "before".length, { isWanted: (path) => /^usr\/.*keep$/.test(path) });
  closeSync(descriptor);

  const result = readFileSync(file);
  expect(result.toString("latin1", 0, 6)).toBe("before");
  expect(result.length).toBeLessThan(stdout.length - 3e6);
  await execa("tar", ["-x"], { cwd: out, input: result.subarray(6) });
  for (const name of [...Object.keys(sizes), "link-drop"]) {
    const expected = ["b-drop", "e-drop"].includes(name) ? Buffer.alloc(0) : readFileSync(join(cwd, "usr", name));
    expect(readFileSync(join(out, "usr", name)).equals(expected), name).toBe(true);
  }
});
