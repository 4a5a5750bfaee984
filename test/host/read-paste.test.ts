import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readPaste } from "../../src/host/read-paste.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

const piped = (...chunks) => readPaste("-", Readable.from(chunks));
function* endless(chunk) {
  while (true) yield chunk;
}

test.each([
  ["UTF-8", Buffer.from("Radeon™")],
  ["UTF-8 with a byte-order mark", Buffer.from("\ufeffRadeon™")],
  ["UTF-16LE", Buffer.from("\ufeffRadeon™", "utf16le")],
  ["UTF-16BE", Buffer.from("\ufeffRadeon™", "utf16le").swap16()],
])("reads %s from a file, and from a pipe byte by byte", async (_, bytes) => {
  const file = join(temporaryFolder(), "paste.txt");
  writeFileSync(file, bytes);
  expect(await readPaste(file, Readable.from([]))).toBe("Radeon™");
  expect(await piped(...[...bytes].map((byte) => Buffer.of(byte)))).toBe("Radeon™");
});

test("stops reading an endless stream", async () => {
  const read = (chunk) => readPaste("-", Readable.from(endless(chunk)), undefined, { maxBytes: 3_000_000 });
  await expect(read("y\n".repeat(100_000))).rejects.toMatchObject({ code: "input-too-large" });
  await expect(read(Buffer.alloc(16))).rejects.toMatchObject({ code: "binary-input" });
});

test("refuses binary input", async () => {
  await expect(piped(gzipSync("lspci"))).rejects.toMatchObject({ code: "binary-input", exitStatus: 2 });
  await expect(piped("text", Buffer.of(0))).rejects.toMatchObject({ code: "binary-input" });
});

test("takes a log that a crash left NULs in, and refuses undecodable bytes", async () => {
  expect(await piped(`${"line\n".repeat(2000)}\0\0\0end`)).toMatch(/end$/);
  await expect(piped(Buffer.alloc(100, 0x9f))).rejects.toMatchObject({ code: "binary-input" });
});

test.each([
  ["a terminal's colours", "\x1b[1m\x1b[31mgfx803\x1b[m\x1b[K\n".repeat(40)],
  ["inxi's IRC colours", "\x0312Device-1\x03 AMD \x0312driver\x03 amdgpu \x0312v\x03 kernel"],
])("takes text that is thick with %s", async (_, text) => {
  expect(await piped(text)).toBe(text);
});

test.each([
  ["a stream", () => new PassThrough()],
  ["an iterator", () => ({ [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) })],
])("a signal ends the wait for %s, with its reason", async (_, silent) => {
  const reason = new Error("enough");
  const controller = new AbortController();
  setTimeout(() => controller.abort(reason), 10);
  await expect(readPaste("-", silent(), controller.signal)).rejects.toBe(reason);
  await expect(readPaste("-", silent(), controller.signal)).rejects.toBe(reason);
});

test("says why a file cannot be read", async () => {
  const folder = temporaryFolder();
  await expect(readPaste(folder, Readable.from([]))).rejects.toThrow("it is a folder");
  await expect(readPaste(join(folder, "none"), Readable.from([]))).rejects.toThrow("there is no such file");
});
