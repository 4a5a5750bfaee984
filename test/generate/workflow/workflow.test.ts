import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { Refusal } from "../../../src/base/errors.ts";
import { loadCatalog } from "../../../src/catalog/load-catalog.ts";
import { generate } from "../../../src/generate/kinds/github-actions.ts";
import { noHost } from "../../../src/host/host-facts.ts";
import { makePlan } from "../../../src/plan/make-plan.ts";
import { requestFrom } from "../../../src/project/project.ts";
import { gpuenv, repository } from "../../support/gpuenv.ts";
import { folderWith, generated } from "../generated-folder.ts";
import { hostileText } from "../hostile-text.ts";
import { evaluate, runJob } from "./runner.ts";

const catalog = await loadCatalog();

async function workflowFor(flags) {
  const plan = async () => makePlan(requestFrom([flags]), catalog, noHost);
  const { files } = await generate({ catalog, flags, out: ".", plan, project: async () => undefined });
  return parse(files[0].bytes);
}
const scriptOf = (job, name) => job.steps.find((step) => step.name === name).run;

test("the repository's own workflow has not drifted", async () => {
  const args = ["generate", "github-actions", "--all", "--frozen", "--install-from", ".", "--out", ".github/workflows"];
  const { exitCode, all } = await gpuenv([...args, "--check"], { cwd: repository, all: true });
  expect(exitCode, `${all}\nRun: node dist/gpuenv.js ${args.join(" ")}`).toBe(0);
});

test("actions are pinned, and each job has only the permissions that it uses", async () => {
  const { permissions, jobs } = await workflowFor({ gpu: "rx580" });
  const actions = Object.values(jobs).flatMap(({ steps }) => steps.flatMap(({ uses }) => uses ?? []));
  expect(actions.length).toBeGreaterThan(0);
  for (const action of actions) expect(action).toMatch(/@[0-9a-f]{40}$/);
  expect(permissions).toEqual({});
  expect(jobs.publish.permissions).toEqual({ contents: "read", "id-token": "write", packages: "write" });
  expect(jobs.hardware.permissions).toEqual({ contents: "read" });
  expect(jobs.hardware.if).toContain("vars.GPUENV_CARD_RUNNER != ''");
  const elsewhere = await workflowFor({ gpu: "rx580", to: "registry.example.org/gpuenv" });
  expect(elsewhere.jobs.publish.permissions).not.toHaveProperty("packages");
  expect(JSON.stringify(elsewhere.jobs.publish)).not.toContain("github.token");
});

test("a matrix has a job for each stack, and is frozen once it is locked", async () => {
  const matrix = [{ gpu: "rx580" }, { gpu: "vega64", stack: "rusticl" }, { gpu: "vega64", stack: "rocm" }];
  const cwd = folderWith({ "gpuenv.yaml": { matrix } });
  const publishJob = async () =>
    parse((await generated("github-actions", [], { cwd })).read("gpuenv.yml")).jobs.publish;
  const unlocked = await publishJob();
  expect(unlocked.strategy.matrix.stack).toEqual(["rocm", "rusticl"]);
  expect(scriptOf(unlocked, "Build, verify and push")).toContain('gpuenv publish --stack "$STACK" --runtime');
  expect((await gpuenv(["lock"], { cwd })).exitCode).toBe(0);
  expect(scriptOf(await publishJob(), "Build, verify and push")).toContain('gpuenv publish --stack "$STACK" --frozen');
});

test("--all leaves out the stacks that cannot meet the request", async () => {
  const { jobs } = await workflowFor({ all: true, with: ["llama"] });
  expect(jobs.publish.strategy.matrix.stack).toEqual(["rocm", "rocm-polaris", "vulkan", "vulkan-25"]);
  expect(scriptOf(jobs.publish, "Build, verify and push")).toContain("publish --all --with llama.cpp --stack");
  expect(jobs).not.toHaveProperty("refresh-locks");
});

test("any --install-from reaches npm as it was typed", async () => {
  await fc.assert(
    fc.asyncProperty(hostileText, hostileText, async (before, after) => {
      const installFrom = `./${before}\${{ github.token }}${after}`;
      const { jobs } = await workflowFor({ gpu: "rx580", installFrom });
      expect(Object.keys(jobs)).toEqual(["publish", "hardware", "refresh-locks"]);
      for (const { steps } of Object.values(jobs)) {
        expect(evaluate(steps.find(({ id }) => id === "install").env.SOURCE, {})).toBe(installFrom);
      }
    }),
    { seed: 803, numRuns: 50 },
  );
});

test.each(["gpu", "stack", "with", "need", "package", "to"])("no text in --%s reaches a script", async (flag) => {
  const usual = { gpu: "rx580", stack: "rusticl", with: "hashcat", need: "images", package: "git", to: "a.example/b" };
  let accepted = 0;
  await fc.assert(
    fc.asyncProperty(hostileText, async (text) => {
      const value = `${usual[flag]}${text}`;
      const flags = { gpu: "rx580", [flag]: ["with", "need", "package"].includes(flag) ? [value] : value };
      const outcome = await workflowFor(flags).catch((error) => error);
      if (outcome instanceof Refusal) return;
      accepted++;
      const { publish } = outcome.jobs;
      expect(scriptOf(publish, "Build, verify and push")).toMatch(/^gpuenv publish [\w ,.-]+ --stack "\$STACK"/);
      if (flag === "to") expect(publish.env.REPOSITORY).toMatch(/^[a-z./]+$/);
    }),
    { seed: 803, numRuns: 40 },
  );
  expect(accepted, "every value was refused, so no script was looked at").toBeGreaterThan(0);
});

test.each([
  [{ installFrom: "gpuenv" }, "not a git URL or a tarball"],
  [{ installFrom: "https://me:secret@example.org/gpuenv.tgz" }, "holds a login"],
  [{ to: "ghcr.io/owner/gpuenv:tag" }, "no tag"],
  [{ all: true, stack: "rocm" }, "no card and stack"],
])("%j is refused", async (flags, message) => {
  await expect(workflowFor({ gpu: "rx580", ...flags })).rejects.toThrow(message);
});

test("a project's own profiles reach every job and the cache's key, and others get a warning", async () => {
  const app = { version: 1, name: "mine", summary: "An app", packages: ["hello"] };
  const cwd = folderWith({ "gpuenv.yaml": "gpu: rx580\nwith: mine", "my profiles/apps/mine.yaml": app });
  const { read } = await generated("github-actions", [], { cwd, env: { GPUENV_PROFILES: "my profiles" } });
  const { jobs } = parse(read("gpuenv.yml"));
  expect(JSON.stringify(jobs.publish)).toContain("steps.profiles.outputs.hash");
  for (const { steps } of Object.values(jobs)) {
    const { temp } = await runJob({ steps: steps.filter(({ id }) => id === "profiles") }, { context: {}, cwd });
    expect(readFileSync(join(temp, "GITHUB_ENV"), "utf8")).toBe(`GPUENV_PROFILES=${cwd}/my profiles\n`);
  }

  const outside = await generated("github-actions", [], {
    cwd,
    env: { GPUENV_PROFILES: folderWith({ "apps/mine.yaml": app }) },
  });
  expect(outside.stderr).toContain("the workflow will not have your profiles");
  expect(outside.read("gpuenv.yml")).not.toContain("GPUENV_PROFILES");
});

test("--pip reaches the jobs whole", async () => {
  const { jobs } = await workflowFor({ gpu: "rx580", pip: ["numpy>=2,<3"] });
  expect(scriptOf(jobs.publish, "Build, verify and push")).toMatch(
    /publish --gpu gfx803 --pip 'numpy[>=<23,]+' --stack/,
  );
});
