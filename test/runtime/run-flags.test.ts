import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parsePort } from "../../src/api/running/ports.ts";
import { parseVariables } from "../../src/api/running/variables.ts";
import { currentFolderMount, parseVolume } from "../../src/api/running/volumes.ts";
import { cookiesFor } from "../../src/api/running/xauthority.ts";
import { temporaryFolder } from "../support/gpuenv.ts";

describe("--port", () => {
  it.each([
    ["8080", "127.0.0.1", 8080, 8080],
    ["9000:8080/tcp", "127.0.0.1", 9000, 8080],
    ["0.0.0.0:8080", "0.0.0.0", 8080, 8080],
    ["[::1]:9000:8080", "::1", 9000, 8080],
  ])("reads %s", (text, address, outside, inside) => expect(parsePort(text)).toEqual({ address, outside, inside }));

  it.each(["", "0", "65536", "http", "53/udp", "1:2:3", "300.1.1.1:80", "80-90"])("refuses %j", (text) => {
    expect(() => parsePort(text)).toThrow(/--port/);
  });
});

describe("--volume", () => {
  const cwd = temporaryFolder();
  for (const name of ["a", "a:b"]) mkdirSync(join(cwd, name));

  it.each([
    ["a", "a", join(cwd, "a"), false],
    ["a:ro", "a", join(cwd, "a"), true],
    ["a:b:/c:d/:rw", "a:b", "/c:d", false],
  ])("reads %s", (text, source, target, readOnly) => {
    expect(parseVolume(text, cwd)).toEqual({ source: join(cwd, source), target, readOnly });
  });

  it.each([
    ["", /source is missing/],
    [":/data", /source is missing/],
    ["a:data", /absolute/],
    ["a:/", /would hide/],
    ["a:/opt/../usr", /would hide/],
    ["a:/data:Z", /never relabels/],
  ])("refuses %j", (text, message) => expect(() => parseVolume(text, cwd)).toThrow(message));
});

describe("the current folder", () => {
  it.each(["/home/ada", "/usr/src/x", "/tmp", "/var/home/ada", "/library"])("keeps the path %s", (cwd) => {
    expect(currentFolderMount(cwd).workingFolder).toBe(cwd);
  });

  it.each(["/", "/home", "/etc", "/usr/lib/x"])("moves from %s, where it would hide the image", (cwd) => {
    expect(currentFolderMount(cwd).mount).toMatchObject({ source: cwd, target: "/work" });
  });

  it("brings the project that it lies in", () => {
    expect(currentFolderMount("/p/src", "/p")).toMatchObject({ mount: { source: "/p" }, workingFolder: "/p/src" });
  });
});

it.each(["=x", "1A=x", "A B=x", ""])("--env refuses %j", (text) => {
  expect(() => parseVariables([text], {})).toThrow(/variable's name/);
});

it("takes one display's cookies from an Xauthority file, whole or cut short", () => {
  const entry = (family, ...fields) =>
    Buffer.concat([Buffer.from(family), ...fields.map((text) => Buffer.from([0, text.length, ...Buffer.from(text)]))]);
  const file = Buffer.concat([entry([1, 0], "box", "1", "M", "other"), entry([1, 0], "box", "0", "M", "secret")]);
  expect(cookiesFor(file, "0", "box")).toEqual(entry([255, 255], "box", "0", "M", "secret"));
  expect(cookiesFor(file.subarray(0, -1), "0", "box")).toHaveLength(0);
});
