import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { generatedNix, generatedNixFolder } from "../../../scripts/generated-nix.ts";
import { repository } from "../../support/gpuenv.ts";
import { catalog, profiles } from "./real-nix.ts";

const read = (path) => readFileSync(join(repository, path), "utf8");
const wanted = generatedNix(catalog, profiles);
const few = { ...catalog, gpus: catalog.gpus.filter(({ gfx }) => gfx === "gfx803") };

test("the flake's modules are those of the profiles: if not, run `npm run nix`", () => {
  const paths = readdirSync(join(repository, generatedNixFolder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(repository, join(entry.parentPath ?? entry.path, entry.name)));
  expect(new Map([...paths, "flake.lock"].map((path) => [path, read(path)]))).toEqual(wanted);
});

test("a change to a stack or to an app's variables makes them stale", () => {
  const stacks = few.stacks.map((stack) => ({ ...stack, env: { ...stack.env, NEW: "1" } }));
  const before = generatedNix(few, profiles);
  expect(generatedNix({ ...few, stacks }, profiles)).not.toEqual(before);
  const apps = few.apps.map((app) => ({ ...app, env: { NEW: "1" } }));
  expect(generatedNix({ ...few, apps }, profiles)).not.toEqual(before);
});

test("flake.nix asks for the release that its lock holds", () => {
  const { owner, repo, ref } = JSON.parse(read("flake.lock")).nodes.nixpkgs.original;
  expect(read("flake.nix")).toContain(`inputs.nixpkgs.url = "github:${owner}/${repo}/${ref}";`);
});

test("the package keeps no hash and no address of its own", () => {
  expect(read("nix/package.nix") + read("nix/npm-packages.nix")).not.toMatch(/sha\d+-|:\/\//);
});
