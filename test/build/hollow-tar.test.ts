import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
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
  const source = { length: stdout.length, copy: async (start, end, write) => write(stdout.subarray(start, end)) };
  const parts = [];
  await hollowTar(source, (bytes) => parts.push(bytes), { isWanted: (path) => /^usr\/.*keep$/.test(path) });

  const result = Buffer.concat(parts);
  expect(result.length).toBeLessThan(stdout.length - 3e6);
  await execa("tar", ["-x"], { cwd: out, input: result });
  for (const name of [...Object.keys(sizes), "link-drop"]) {
    const expected = ["b-drop", "e-drop"].includes(name) ? Buffer.alloc(0) : readFileSync(join(cwd, "usr", name));
    expect(readFileSync(join(out, "usr", name)).equals(expected), name).toBe(true);
  }
});
