import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeEach, describe, expect, test } from "vitest";
import { writeFiles } from "../../src/generate/output-folder.ts";
import { recordName } from "../../src/generate/output-record.ts";
import { checkOutput, writeOutput } from "../../src/generate/sync-output.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

let outside: string;
let folder: string;
beforeEach(() => {
  outside = temporaryFolder();
  folder = join(outside, "new/out");
});

const filesOf = (contents) => Object.entries(contents).map(([path, bytes]) => ({ path, bytes }));
const isOwn = () => true;
const write = (contents, { kind = "nixos", overwrite = false } = {}) =>
  writeOutput({ kind, folder, files: filesOf(contents), isOwn }, overwrite);
const states = (comparisons) => Object.fromEntries(comparisons.map(({ path, state }) => [path, state]));
const check = (contents, kind = "nixos") => states(checkOutput({ kind, folder, files: filesOf(contents), isOwn }));
const read = (path) => readFileSync(join(folder, path), "utf8");
const edit = (path, text) => writeFileSync(join(folder, path), text);
const listing = () => readdirSync(folder, { recursive: true }).sort();

describe("writing", () => {
  test("makes the folder, and touches nothing the second time", async () => {
    const contents = { "a.json": "{}", "deep/er/b": Buffer.from([0, 255]) };
    await write(contents);
    const inode = statSync(join(folder, "a.json")).ino;
    expect(Object.values(states(await write(contents)))).toEqual(["current", "current", "current"]);
    expect(statSync(join(folder, "a.json")).ino).toBe(inode);
    expect(readFileSync(join(folder, "deep/er/b"))).toEqual(Buffer.from([0, 255]));
    expect(JSON.parse(read(recordName)).version).toBe(1);
  });

  test("replaces its own files and removes those that it no longer needs", async () => {
    await write({ a: "1", "patches/old/p": "1" });
    edit("mine", "the user's");
    await write({ a: "2" });
    expect(read("a")).toBe("2");
    expect(listing()).toEqual([recordName, "a", "mine"]);
  });

  test("writes nothing at all while one file is edited", async () => {
    await write({ a: "1", b: "1", old: "1" });
    edit("b", "mine");
    const next = { a: "2", b: "2", added: "2" };
    await expect(write(next)).rejects.toMatchObject({ exitStatus: 2, message: expect.stringContaining("b has been") });
    expect([read("a"), read("b"), listing()]).toEqual(["1", "mine", [recordName, "a", "b", "old"]]);
    await write(next, { overwrite: true });
    expect([read("a"), read("b"), listing()]).toEqual(["2", "2", [recordName, "a", "added", "b"]]);
  });

  test("leaves a stranger's file, and adopts one with the right bytes", async () => {
    mkdirSync(folder, { recursive: true });
    edit("a", "theirs");
    await expect(write({ a: "1" })).rejects.toMatchObject({ code: "would-overwrite" });
    expect(listing()).toEqual(["a"]);
    await write({ a: "theirs" });
    await write({ a: "2" });
    expect(read("a")).toBe("2");
  });

  test("hands an edited file that is no longer needed to the user, even with overwrite", async () => {
    await write({ a: "1", b: "1" });
    edit("b", "mine");
    expect(states(await write({ a: "1" }, { overwrite: true })).b).toBe("released");
    expect(read("b")).toBe("mine");
    expect(check({ a: "1" })).toEqual({ a: "current", [recordName]: "current" });
  });

  test("restores a lost executable mark", async () => {
    const output = { kind: "compose", folder, files: [{ path: "run", bytes: "x", executable: true }], isOwn };
    await writeOutput(output, false);
    chmodSync(join(folder, "run"), 0o644);
    expect(states(await writeOutput(output, false)).run).toBe("outdated");
    expect(statSync(join(folder, "run")).mode & 0o100).toBe(0o100);
  });

  test("moves no file into place when a later one cannot be written", async () => {
    await write({ a: "1" });
    expect(() => writeFiles(folder, filesOf({ a: "2", "a/below-a-file": "2" }))).toThrow();
    expect([read("a"), listing()]).toEqual(["1", [recordName, "a"]]);
  });

  test.each(["../up", "/absolute", "a//b", recordName])("takes no file named %s from a kind", async (path) => {
    await expect(write({ [path]: "x" })).rejects.toThrow("stays inside");
  });
});

describe("kinds that share a folder", () => {
  test("keep each other's files, also when they run at once", async () => {
    await Promise.all([write({ a: "1", both: "1" }), write({ b: "1", both: "1" }, { kind: "flake" })]);
    await write({ a: "2" });
    expect(listing()).toEqual([recordName, "a", "b", "both"]);
    expect(new Set(Object.values(check({ b: "1", both: "1" }, "flake")))).toEqual(new Set(["current"]));
    await write({ b: "1" }, { kind: "flake" });
    expect(listing()).toEqual([recordName, "a", "b"]);
  });
});

describe("links and other things in the way", () => {
  test("a link in a file's place is replaced only with overwrite, and its target never", async () => {
    await write({ a: "1" });
    writeFileSync(join(outside, "target"), "1");
    rmSync(join(folder, "a"));
    symlinkSync(join(outside, "target"), join(folder, "a"));
    await expect(write({ a: "2" })).rejects.toMatchObject({ code: "would-overwrite" });
    await write({ a: "2" }, { overwrite: true });
    expect([read("a"), readFileSync(join(outside, "target"), "utf8")]).toEqual(["2", "1"]);
  });

  test("nothing is written or removed through a linked folder", async () => {
    await write({ "sub/a": "1" });
    writeFileSync(join(outside, "a"), "1");
    rmSync(join(folder, "sub"), { recursive: true });
    symlinkSync(outside, join(folder, "sub"));
    await expect(write({ "sub/a": "2" }, { overwrite: true })).rejects.toThrow("sub is a link");
    await write({ b: "1" });
    expect(readFileSync(join(outside, "a"), "utf8")).toBe("1");
  });

  test("the folder itself may be a link", async () => {
    mkdirSync(join(outside, "real"));
    folder = join(outside, "link");
    symlinkSync("real", folder);
    await write({ a: "1" });
    expect(existsSync(join(outside, "real/a"))).toBe(true);
  });

  test("a folder is never replaced, and a pipe is never opened", async () => {
    mkdirSync(join(folder, "a"), { recursive: true });
    await execa("mkfifo", [join(folder, "b")]);
    expect(check({ a: "1", b: "1" })).toMatchObject({ a: "blocked", b: "foreign" });
    await expect(write({ a: "1" }, { overwrite: true })).rejects.toThrow("a is a folder");
  });

  test("a file is no output folder", async () => {
    writeFileSync(join(outside, "new"), "");
    expect(() => check({ a: "1" })).toThrow("new is not a folder");
  });
});

describe("the record", () => {
  test.each([
    ["damaged", "<<<<<<< HEAD"],
    ["from a later version", '{"version":2,"files":[]}'],
    ["naming a path outside", '{"version":1,"files":[{"path":"../a","sha256":"","kinds":["nixos"]}]}'],
  ])("is not trusted when %s", async (_, text) => {
    await write({ a: "1" });
    edit(recordName, text);
    await expect(write({ a: "1" })).rejects.toThrow("damaged or comes from a later gpuenv");
    await write({ a: "2" }, { overwrite: true });
    expect(check({ a: "2" })[recordName]).toBe("current");
  });
});

test("checking names each kind of drift and writes nothing", async () => {
  expect(check({ a: "1" }).a).toBe("missing");
  expect(existsSync(folder)).toBe(false);
  await write({ same: "1", stale: "1", changed: "1", unneeded: "1" });
  edit("changed", "mine");
  edit("theirs", "mine");
  expect(check({ same: "1", stale: "2", changed: "1", theirs: "1" })).toMatchObject({
    same: "current",
    stale: "outdated",
    changed: "edited",
    theirs: "foreign",
    unneeded: "obsolete",
  });
  expect([read("stale"), read("unneeded")]).toEqual(["1", "1"]);
});
