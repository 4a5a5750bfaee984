import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { Refusal } from "../../../src/base/errors.ts";
import { loadCatalog } from "../../../src/catalog/load-catalog.ts";
import { loadKind } from "../../../src/generate/kind-table.ts";
import { noHost } from "../../../src/host/host-facts.ts";
import { makePlan } from "../../../src/plan/make-plan.ts";
import { gpuenv, temporaryFolder } from "../../support/gpuenv.ts";
import { folderWith, generated } from "../generated-folder.ts";
import { hostileText } from "../hostile-text.ts";

const catalog = await loadCatalog();
const planFor = (gpu, stack, apps = []) =>
  makePlan({ gpu, stack, needs: [], apps, packages: [], force: false }, catalog, noHost);

async function documentsOf(kind, plan, flags) {
  const input = { catalog, flags, out: ".", plan: async () => plan, project: async () => undefined };
  const { files } = await (await loadKind(kind)).generate(input);
  expect(files).toHaveLength(1);
  const text = files[0].bytes;
  return kind === "devcontainer" ? [JSON.parse(text)] : parseAllDocuments(text).map((document) => document.toJS());
}

const image = "registry.example.org/owner/gpuenv";
const imageOf = {
  compose: (file) => file.services.gpuenv.image,
  devcontainer: (file) => file.image,
  kubernetes: (job) => job.spec.template.spec.containers[0].image,
};

describe.each(Object.keys(imageOf))("%s", (kind) => {
  const plan = planFor("gfx803", "rusticl");

  test.each([
    [image, `${image}:gfx803-rusticl`],
    ["localhost:5000/gpuenv", "localhost:5000/gpuenv:gfx803-rusticl"],
    ["mine:1.0", "mine:1.0"],
    [`${image}@sha256:${"a".repeat(64)}`, `${image}@sha256:${"a".repeat(64)}`],
  ])("--image %s", async (given, expected) => {
    expect(imageOf[kind]((await documentsOf(kind, plan, { image: given }))[0])).toBe(expected);
  });

  test("a profile's text changes nothing but comments", async () => {
    const plain = await documentsOf(kind, plan, { image });
    await fc.assert(
      fc.asyncProperty(hostileText, async (text) => {
        const changed = { ...plan, gpu: { ...plan.gpu, title: text }, stack: { ...plan.stack, release: text } };
        expect(await documentsOf(kind, changed, { image })).toEqual(plain);
      }),
      { seed: 803, numRuns: 50 },
    );
  });

  test("an --image that the file's reader could expand is refused", async () => {
    await fc.assert(
      fc.asyncProperty(hostileText, async (text) => {
        const outcome = await documentsOf(kind, plan, { image: `${image}${text}` }).catch((error) => error);
        if (outcome instanceof Refusal) return;
        expect(text).toMatch(/^[a-z/.:]*$/);
        expect(imageOf[kind](outcome[0]).startsWith(`${image}${text}`)).toBe(true);
      }),
      { seed: 803, numRuns: 100 },
    );
  });
});

test("compose and devcontainer share a Containerfile, and pass /dev/kfd to ROCm alone", async () => {
  const { folder, read } = await generated("compose", ["--gpu", "vega64", "--stack", "rocm"]);
  const second = await gpuenv(["generate", "devcontainer", "--gpu", "vega64", "--stack", "rocm", "--out", folder]);
  expect([second.exitCode, second.stderr]).toEqual([0, ""]);
  const { build, devices } = parse(read("compose.yaml")).services.gpuenv;
  const devcontainer = JSON.parse(read("devcontainer.json"));
  for (const { dockerfile } of [build, devcontainer.build]) expect(existsSync(join(folder, dockerfile))).toBe(true);
  expect(read("Containerfile")).toContain(`FROM base AS ${devcontainer.build.target}\n`);
  expect(devices).toEqual(["/dev/dri:/dev/dri", "/dev/kfd:/dev/kfd"]);
  expect(devcontainer.runArgs).toContain("--device=/dev/kfd");
  for (const kind of ["compose", "devcontainer"]) {
    expect(JSON.stringify(await documentsOf(kind, planFor("gfx803", "rusticl"), { image }))).not.toContain("kfd");
  }
});

describe("kubernetes", () => {
  const matrix = [{ gpu: "rx580" }, { gpu: "rx570" }, { gpu: "vega64", stack: "rocm" }];
  const cwd = folderWith({ "gpuenv.yaml": { matrix } });

  test("has a Job for each image of the matrix", async () => {
    const { read } = await generated("kubernetes", ["--image", image], { cwd });
    const jobs = parseAllDocuments(read("jobs.yaml")).map((document) => document.toJS());
    expect(jobs.map(imageOf.kubernetes)).toEqual([`${image}:gfx803-rusticl`, `${image}:gfx900-rocm`]);
    const [polaris, vega] = jobs.map((job) => JSON.stringify(job.spec.template.spec.affinity));
    expect([polaris.includes('"67df"'), polaris.includes('"687f"'), vega.includes('"687f"')]).toEqual([
      true,
      false,
      true,
    ]);
  });

  test("with no --image, it pulls nothing and says so", async () => {
    const { read, stderr } = await generated("kubernetes", ["--gpu", "rx580"], { cwd });
    expect(parse(read("jobs.yaml")).spec.template.spec.containers[0].imagePullPolicy).toBe("Never");
    expect(stderr).toContain("nodes must already hold");
  });

  test.each([
    [["--image", `${image}:one`], "names one image"],
    [["--stack", "rusticl"], "chooses the stacks"],
    [["--nodes", "0"], "--nodes is"],
  ])("refuses %j", async (args, message) => {
    const { exitCode, stderr } = await gpuenv(["generate", "kubernetes", "--out", temporaryFolder(), ...args], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
