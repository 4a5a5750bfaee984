import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { command, gpuenv, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";

const shell = (cwd, line) =>
  execa("bash", ["-o", "pipefail", "-c", `"$0" "$1" build --gpu rx580 ${line}`, process.execPath, command], {
    cwd,
    env: testEnvironment,
  });

it.each(["-", "/dev/stdout"])("writes the bill of materials alone to %s", async (name) => {
  const cwd = temporaryFolder();
  const { stdout } = await gpuenv(["build", "--gpu", "rx580", "--sbom", name], { cwd, reject: true });
  expect([JSON.parse(stdout).spdxVersion, readdirSync(cwd)]).toEqual(["SPDX-2.3", []]);
});

it("appends where the shell does, and pipes an archive", async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "log"), "earlier\n");
  await shell(cwd, "--sbom /dev/stdout >> log");
  expect(readFileSync(join(cwd, "log"), "utf8")).toMatch(/^earlier\n\{.*\}\n?$/s);
  expect((await shell(cwd, "--output - | tar --list --ignore-zeros")).stdout).toContain("index.json");
});

it("does not mix two files", async () => {
  const { exitCode, stdout } = await gpuenv(["build", "--gpu", "rx580", "--sbom", "-", "--output", "-"]);
  expect([exitCode, stdout]).toEqual([2, ""]);
});
