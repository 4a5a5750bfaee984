import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { layerSteps } from "../../../src/build/steps.ts";
import { loadCatalog } from "../../../src/catalog/load-catalog.ts";
import { containerfileFiles } from "../../../src/generate/container/containerfile-files.ts";
import { noHost } from "../../../src/host/host-facts.ts";
import { builtInIngredients, shippedLock } from "../../../src/lock/shipped-locks.ts";
import { imageEnv } from "../../../src/plan/image-settings.ts";
import { makePlan } from "../../../src/plan/make-plan.ts";
import { gpuenv } from "../../support/gpuenv.ts";
import { generated } from "../generated-folder.ts";
import { hostileText } from "../hostile-text.ts";

const catalog = await loadCatalog();
const planFor = (gpu, stack, needs = []) =>
  makePlan({ gpu, stack, needs, apps: [], packages: [], force: false }, catalog, noHost);

async function filesOf(plan, lock) {
  return new Map((await containerfileFiles(plan, lock, catalog)).map(({ path, bytes }) => [path, String(bytes)]));
}

const instructionsOf = (text) => text.split("\n").filter((line) => line && !line.startsWith("#"));

/** Reads ENV lines by Docker's rules for double quotes. The slow tests ask the engines themselves. */
function variablesOf(text) {
  const lines = instructionsOf(text.slice(text.lastIndexOf("\nFROM scratch\n")));
  const pairs = lines.flatMap((line) => {
    const [, name, value] = /^ {4}(\w+)="((?:[^"$\\]|\\["$\\])*)"(?: \\)?$/.exec(line) ?? [];
    return name ? [[name, value.replace(/\\(.)/g, "$1")]] : [];
  });
  return Object.fromEntries(pairs);
}

const builtIn = builtInIngredients(catalog).map(({ stack, addOns }) => [stack.name, addOns.map((add) => add.feature)]);

test.each(builtIn)(
  "%s %j lists every locked file, copies only what is there, and sets the variables",
  async (stack, needs) => {
    const plan = planFor(stack === "rocm" ? "gfx900" : "gfx803", stack, needs);
    const lock = await shippedLock(plan);
    const files = await filesOf(plan, lock);
    const text = files.get("Containerfile");

    const lists = [...files].filter(([path]) => /\/(packages|sources)\.txt$/.test(path));
    for (const [path] of lists) expect(text).toContain(`COPY ${dirname(path)} `);
    const { fakeroot: _, ...groups } = lock.groups;
    const locked = [...Object.values(groups).flat(), ...lock.sources.flatMap((source) => source.files)];
    expect(new Set(lists.flatMap(([, list]) => list.match(/^\w+/gm) ?? []))).toEqual(
      new Set(locked.map(({ sha256 }) => sha256)),
    );

    for (const [, source] of text.matchAll(/^COPY (gpuenv-build\S+)/gm)) {
      expect(
        [...files.keys()].some((path) => `${path}/`.startsWith(`${source}/`)),
        source,
      ).toBe(true);
    }
    for (const [, stage] of text.matchAll(/^COPY --from=(\S+)/gm)) expect(text).toContain(` AS ${stage}\n`);
    expect(text.includes(" TARGET=")).toBe(needs.includes("hip"));
    expect(variablesOf(text)).toEqual(imageEnv(plan));
  },
);

test("any text in a profile stays a comment or a value, or is refused", async () => {
  const plan = planFor("gfx803", "rusticl");
  const lock = await shippedLock(plan);
  const withText = (value, words) => ({
    ...plan,
    env: { TEXT: value },
    gpu: { ...plan.gpu, title: words },
    stack: { ...plan.stack, release: words },
    quirks: [{ summary: words, env: { TEXT: value } }],
  });
  const others = (text) => instructionsOf(text).filter((line) => !line.startsWith("    TEXT="));
  const plain = (await filesOf(withText("", "words"), lock)).get("Containerfile");
  await fc.assert(
    fc.asyncProperty(hostileText, hostileText, async (value, words) => {
      const files = filesOf(withText(value, words), lock);
      if (/[\r\n]/.test(value)) return void (await expect(files).rejects.toThrow("line break"));
      const text = (await files).get("Containerfile");
      expect(variablesOf(text).TEXT).toBe(value);
      expect(others(text)).toEqual(others(plain));
    }),
    { seed: 803, numRuns: 100 },
  );
});

test.each(builtIn)("%s %j runs the builder's own scripts on the builder's own inputs", async (stack, needs) => {
  const plan = planFor(stack === "rocm" ? "gfx900" : "gfx803", stack, needs);
  const lock = await shippedLock(plan);
  const files = await filesOf(plan, lock);
  const steps = layerSteps(plan, lock, catalog).flatMap((step) => [...(step.compiled ?? []), step]);
  const runs = [
    ...files.get("Containerfile").matchAll(/^RUN sh \/gpuenv\/scripts\/(install|compile)\.sh \/gpuenv\/(\S+)/gm),
  ];
  expect(runs.length).toBeGreaterThan(2);
  expect(runs).toHaveLength(steps.length);
  for (const [, kind, folder] of runs) {
    const { inputs } = steps.find((step) => step.kind === kind && folder.endsWith(step.name.replace(":", "-")));
    expect(files.get(`gpuenv-build/scripts/${kind}.sh`)).toBe(String(inputs[`builder/${kind}.sh`]));
    const own = Object.entries(inputs).filter(([path]) => !path.startsWith("builder/"));
    expect(own.length).toBeGreaterThan(0);
    for (const [path, content] of own) expect(files.get(`gpuenv-build/${folder}/${path}`), path).toBe(String(content));
  }
});

test("the command needs only a card, names no mirror, and finds its own output up to date", async () => {
  const env = { GPUENV_MIRROR: "http://127.0.0.1:9/my-mirror" };
  const { folder, read } = await generated("containerfile", ["--gpu", "rx580"], { env });
  expect(existsSync(join(folder, "gpuenv-build/compile-smoke-opencl/assets/smoke/build.sh"))).toBe(true);
  for (const { path } of JSON.parse(read(".gpuenv-generated.json")).files) {
    expect(readFileSync(join(folder, path), "utf8")).not.toContain("my-mirror");
  }
  const check = await gpuenv(["generate", "containerfile", "--gpu", "rx570", "--out", folder, "--check"]);
  expect(check.exitCode, check.stdout).toBe(0);
});
