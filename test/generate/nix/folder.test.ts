import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { nixFiles } from "../../../src/generate/nix/nix-files.ts";
import { sourceArchive } from "../../../src/generate/nix/source-archive.ts";
import { gpuenv, repository, temporaryFolder } from "../../support/gpuenv.ts";
import { catalog, planOf, profiles } from "./real-nix.ts";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();

test("what differs between cards is in a few files at the top, and the smoke program is one", async () => {
  const filesOf = async (...plan) => (await nixFiles("nixos", planOf(...plan), catalog, profiles)).files;
  const [polaris, vega] = [await filesOf("gfx803", "rusticl"), await filesOf("gfx900", "vulkan")];
  const differing = polaris.filter(({ path, bytes }) => vega.find((file) => file.path === path)?.bytes !== bytes);
  expect(differing.map(({ path }) => path).sort()).toEqual(["card.nix", "default.nix", "nixpkgs-map.nix"]);
  expect(polaris.filter(({ path }) => path.startsWith("smoke/"))).toHaveLength(1);
});

test("the archive gives back any text, under any name", async () => {
  const texts = { "a b/$(c).c": "END_OF_FILE\nEND_OF_FILE_\n$HOME `id` \\\n", "-x": "", last: "no line end" };
  const files = Object.entries(texts).map(([path, text]) => ({ path, content: Buffer.from(text) }));
  const cwd = temporaryFolder();
  await execa("sh", { cwd, input: sourceArchive("Three files.", files) });
  const found = filesIn(cwd).map((path) => [path, readFileSync(join(cwd, path), "utf8")]);
  expect(Object.fromEntries(found)).toEqual({ ...texts, last: "no line end\n" });
});

test("an app that no image can hold is pointed to nixpkgs", async () => {
  const { exitCode, stderr } = await gpuenv([
    "generate",
    "nixos",
    "--gpu",
    "rx6800",
    "--with",
    "blender",
    "--out",
    temporaryFolder(),
  ]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/hint: .*withApps/s)]);
});

test("a folder of gpuenv 0.1.0 regenerates to what a new one holds, beside the user's own files", async () => {
  const [old, fresh] = [temporaryFolder(), temporaryFolder()];
  // As that release wrote it, less most of smoke/.
  cpSync(join(repository, "test/formats/v1/nix-folder"), old, { recursive: true });
  writeFileSync(join(old, "home.nix"), "{ }\n");
  const generate = (out, ...flags) => gpuenv(["generate", "flake", "--gpu", "rx580", "--out", out, ...flags]);
  for (const out of [old, fresh]) expect(await generate(out)).toMatchObject({ exitCode: 0, stderr: "" });
  expect(filesIn(old)).toEqual([...filesIn(fresh), "home.nix"].sort());
  expect(existsSync(join(old, "patches"))).toBe(false);
  expect((await generate(old, "--check")).exitCode).toBe(0);
});
