import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { repository } from "../../support/gpuenv.ts";
import { folderWith } from "./real-nix.ts";

const path = "rocclr/device/device.hpp";
const stock = readFileSync(join(repository, "test/generate/nix/stand-in-clr", path), "utf8");
const patched = stock.replace(/ {4}if \(!IS_HIP.*?\}\n/s, "");
const rewritten = stock.replace("!IS_HIP &&", "!IS_HIP && !ROC_ENABLE_PRE_VEGA &&");
const commented = (text) => text.replace("/// @returns", "/// Tells");

async function apply(files) {
  const cwd = folderWith(files);
  const args = ["nix/lib/apply-patch.sh", "images/patches/rocm-polaris.patch"].map((file) => join(repository, file));
  return { cwd, ...(await execa("bash", args, { cwd, reject: false })) };
}

test.each([
  ["the stock source", stock, patched],
  ["source whose neighbouring lines differ", commented(stock), commented(patched)],
  ["source that has the patch", patched, patched],
  ["source with another cure", rewritten, rewritten],
])("the Polaris patch on %s", async (_, before, after) => {
  const { cwd, exitCode, stdout } = await apply([{ path, bytes: before }]);
  expect([exitCode, readFileSync(join(cwd, path), "utf8")]).toEqual([0, after]);
  expect(stdout.includes("leaving out")).toBe(before === after);
});

test.each([
  ["the file is gone", { path: "other.hpp", bytes: stock }],
  ["the test is still there, in another form", { path, bytes: stock.replace("return false;", "return no();") }],
])("the build stops where %s", async (_, file) => {
  expect(await apply([file])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("does not apply") });
});
