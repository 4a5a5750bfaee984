import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { supportOf } from "../../../src/catalog/support.ts";
import { nixFiles } from "../../../src/generate/nix/nix-files.ts";
import { nixName, nixPath, nixString } from "../../../src/generate/nix/nix-syntax.ts";
import { hostileSamples } from "../hostile-text.ts";
import { catalog, evaluate, folderWith, generated, parseWithNix, planOf, profiles } from "./real-nix.ts";

test("Nix parses the output for every generation and usable stack", async () => {
  const apps = profiles.apps.map(({ name }) => ({ name, env: {} }));
  const plans = catalog.gpus.flatMap((gpu) =>
    catalog.stacks.flatMap((stack) => {
      const support = supportOf(stack, gpu);
      if (stack.notBuilt || !support.offered) return [];
      const needs = support.features.filter((feature) => feature === "hip");
      return [planOf(gpu.gfx, stack.name), { ...planOf(gpu.gfx, stack.name, { needs, packages: ["clpeak"] }), apps }];
    }),
  );
  expect(new Set(plans.map(({ stack }) => stack.name))).toEqual(
    new Set(catalog.stacks.filter(({ notBuilt }) => !notBuilt).map(({ name }) => name)),
  );

  const texts = new Set();
  for (const plan of plans) {
    const { files } = await nixFiles("flake", plan, catalog, profiles);
    for (const { path, bytes } of files) if (path.endsWith(".nix")) texts.add(bytes);
  }
  const files = [...texts].map((bytes, index) => ({ path: `${index}.nix`, bytes }));
  const folder = folderWith(files);
  await parseWithNix(files.map(({ path }) => join(folder, path)));
});

test("the parser finds a mistake in any of its files", async () => {
  const folder = folderWith([
    { path: "good.nix", bytes: "1" },
    { path: "bad.nix", bytes: "{ pkgs }: pgks" },
  ]);
  await expect(parseWithNix([join(folder, "good.nix"), join(folder, "bad.nix")])).rejects.toThrow("undefined variable");
});

const texts = [...hostileSamples(1000), "if", "or", "a-b'", "1a", "http://x", "\\${", "$", "$\\"];

test("strings and names evaluate to the text that they were made from", async () => {
  const pairs = texts.map((text) => `{ ${nixName(text)} = ${nixString(text)}; }`);
  const { value } = await evaluate(`[ ${pairs.join("\n")} ]`);
  expect(value).toEqual(texts.map((text) => ({ [text]: text })));
});

test("paths evaluate to the place that they were made from", async () => {
  const paths = [...texts.filter(Boolean), ".", "..", "/", "a/", "../a b", "a//b", "/etc/nixos/gpuenv"];
  const { value } = await evaluate(`map toString [ ./. ${paths.map(nixPath).join("\n")} ]`);
  const [here, ...places] = value;
  expect(places).toEqual(paths.map((path) => posix.resolve(here, path)));
});

test("text from a user's profiles stays text in every file, in a folder of any name", async () => {
  const base = planOf("gfx803", "rocm-polaris");
  const cases = [];
  for (const [index, sample] of hostileSamples(12).entries()) {
    const text = `${sample}\n${sample}"; x = abort "`;
    const env = { in: text, PLAIN: sample };
    const badKernel = { from: "6.1", below: "6.2", reason: text, source: text };
    const gpu = { ...base.gpu, title: text, example: text, badKernels: [{ ...badKernel, stacks: ["rocm-polaris"] }] };
    const quirks = [env, {}].map((env) => ({ summary: text, source: text, env }));
    const plan = { ...base, gpu, quirks, stack: { ...base.stack, summary: text, env: {} } };
    const folder = await generated(plan, `${index}${sample.replaceAll("/", "")}`);
    const expected = {
      title: text,
      stacks: { "rocm-polaris": { quirkVariables: env, badKernels: [badKernel] } },
      description: expect.stringContaining(text),
    };
    cases.push({ folder, expected });
  }
  const { value } = await evaluate(`map (folder: import (folder + "/card.nix") // {
    inherit (import (folder + "/flake.nix")) description;
    generations = builtins.attrNames (import folder).hardware.gpuenv.cards;
    apis = map (stack: stack.api) (builtins.attrValues (import (folder + "/nixpkgs-map.nix")).stacks);
  }) [ ${cases.map(({ folder }) => nixPath(folder)).join(" ")} ]`);
  expect(value).toMatchObject(
    cases.map(({ expected }) => ({ ...expected, generations: ["gfx803"], apis: ["opencl", "vulkan"] })),
  );
});
