import { expect, it } from "vitest";
import { requireSupportedPlatform } from "../../src/api/platform.ts";

it.each([
  ["darwin", "arm64", "macOS"],
  ["win32", "x64", "Windows"],
  ["linux", "arm64", "arm64 processor"],
])("says what cannot run on %s %s", (platform, processor, name) => {
  expect(() => requireSupportedPlatform(platform, processor)).toThrow(
    new RegExp(`cannot be built or run on .*${name}`),
  );
});

it("takes Linux on x86-64", () => {
  expect(() => requireSupportedPlatform("linux", "x64")).not.toThrow();
});
