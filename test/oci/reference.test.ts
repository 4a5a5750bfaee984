import { describe, expect, it } from "vitest";
import { parseReference } from "../../src/oci/registry/reference.ts";
import { allowsPlainHttp } from "../../src/oci/registry/registry-http.ts";

describe("parseReference", () => {
  const digest = `sha256:${"a".repeat(64)}`;

  it.each([
    ["ghcr.io/owner/gpuenv", "ghcr.io", "owner/gpuenv", undefined],
    [" docker://localhost:5000/a/ ", "localhost:5000", "a", undefined],
    ["[::1]:5000/a:gfx803-rusticl", "[::1]:5000", "a", "gfx803-rusticl"],
    [`example.org/a:tag@${digest}`, "example.org", "a", digest],
  ])("reads %j", (text, host, path, version) => {
    expect(parseReference(text)).toEqual({ repository: { host, path, plainHttp: false }, version });
  });

  it.each(["", "gpuenv", "owner/gpuenv", "ghcr.io/Owner/a", "ghcr.io/a/../b", "ghcr.io/a b", "example.org:99999/a"])(
    "refuses %j",
    (text) => {
      expect(() => parseReference(text)).toThrow("is not a repository");
    },
  );

  it("refuses a password without repeating it", () => {
    expect(() => parseReference("https://me:hunter2@example.org/a")).toThrow(
      /^the repository must not hold a user name or password$/,
    );
  });
});

describe("plain HTTP", () => {
  it("is allowed on loopback, and elsewhere only when asked for", () => {
    const allows = (address, asked = false) => allowsPlainHttp(new URL(address), asked);
    expect(["http://localhost:5000", "http://127.0.0.2", "http://[::1]"].map((address) => allows(address))).toEqual([
      true,
      true,
      true,
    ]);
    expect([
      allows("http://registry.invalid"),
      allows("http://127.0.0.1.invalid"),
      allows("http://registry.invalid", true),
    ]).toEqual([false, false, true]);
  });
});
