import { join } from "node:path";
import { expect, test } from "vitest";
import { nixPath, nixString } from "../../../src/generate/nix/nix-syntax.ts";
import { evaluate, fixture, generated, planOf, profiles } from "./real-nix.ts";

const folders = {
  clover: await generated(planOf("gfx803", "clover")),
  "rocm-5": await generated(planOf("gfx803", "rocm-5")),
  "rocm-polaris": await generated(planOf("gfx803", "rocm-polaris")),
};

/** Evaluates pin.nix on a stand-in release. A download gives the stand-in whose revision and hash it names. */
async function choice(stack, host, { tree = "null", forcePin = false } = {}) {
  const downloads = profiles.pins.map(
    ({ release, revision, narHash }) =>
      `${nixString(`https://github.com/NixOS/nixpkgs/archive/${revision}.tar.gz ${narHash}`)} = "${release}";`,
  );
  const { value } = await evaluate(`let
    releases = import ${fixture("releases.nix")};
    downloads = { ${downloads.join("\n")} };
    scope = {
      builtins = builtins // { fetchTarball = { url, sha256 }: downloads."\${url} \${sha256}"; };
      import = tree: settings: releases.\${tree.outPath or tree};
    };
    source = builtins.scopedImport scope ${nixPath(join(folders[stack], "gpuenv-nix/pin.nix"))} {
      definition = (import ${nixPath(join(folders[stack], "nixpkgs-map.nix"))}).stacks.${stack};
      prefix = "hardware.gpuenv";
      pkgs = releases."${host}"; pinnedNixpkgs = ${tree}; forcePin = ${forcePin};
    };
  in if source.assertions != [ ] then { failure = (builtins.head source.assertions).message; } else {
    inherit (source) warnings roots;
    release = source.tree.lib.trivial.release;
    version = source.set.${stack === "clover" ? "mesa" : "clr"}.version;
  }`);
  return value;
}

test.each([
  ["clover", "24.05", "24.05", "24.0.7"],
  ["clover", "24.11", "24.11", "24.2.8"],
  ["clover", "25.05", "24.11", "24.2.8"],
  ["clover", "26.05", "24.11", "24.2.8"],
  ["rocm-5", "24.05", "24.05", "5.7.1"],
  ["rocm-5", "24.11", "24.11", "5.7.1"],
  ["rocm-5", "25.05", "24.05", "5.7.1"],
  ["rocm-5", "26.05", "24.05", "5.7.1"],
  ["rocm-polaris", "24.05", "24.05", "6.0.2"],
  ["rocm-polaris", "25.05", "25.05", "6.3.3"],
  ["rocm-polaris", "25.11", "25.11", "6.4.3"],
  ["rocm-polaris", "26.05", "25.11", "6.4.3"],
])("%s on %s comes from %s", async (stack, host, release, version) => {
  expect(await choice(stack, host)).toEqual({
    release,
    version,
    warnings: [],
    roots: release === host ? [] : [release],
  });
});

test("pinnedNixpkgs stands in for the pin, and only for the pin", async () => {
  expect(await choice("rocm-polaris", "26.05", { tree: '"25.05"' })).toMatchObject({ version: "6.3.3", warnings: [] });
  expect(await choice("rocm-polaris", "25.11", { tree: '"25.05"' })).toMatchObject({ version: "6.4.3" });
});

test("forcePin passes over the host's driver", async () => {
  expect(await choice("rocm-5", "24.11", { forcePin: true })).toMatchObject({ release: "24.05" });
});

test("a pin never goes forward", async () => {
  expect((await choice("rocm-polaris", "25.05", { forcePin: true })).failure).toContain("newer than");
  expect((await choice("clover", "25.05", { tree: '"25.11"' })).failure).toContain("newer than");
});

test("a tree with the wrong driver is a warning, and one with none a failure", async () => {
  expect((await choice("rocm-polaris", "26.05", { tree: '"26.05"' })).warnings.join()).toContain("has 7.2.0");
  expect((await choice("rocm-5", "26.05", { tree: '"23.05"' })).failure).toContain("has no clr");
});

test("a flake input that stands in for the pin is kept from the garbage collector too", async () => {
  const input = '{ outPath = "25.05"; narHash = ""; }';
  expect((await choice("rocm-polaris", "26.05", { tree: input })).roots).toEqual(["25.05"]);
});
