import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { isStacksFault } from "../../src/api/try-stacks.ts";
import { loadCatalog } from "../../src/catalog/load-catalog.ts";
import { readHostFacts } from "../../src/host/read-host-facts.ts";
import { makePlan } from "../../src/plan/make-plan.ts";
import { requestFrom } from "../../src/project/project.ts";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const catalog = await loadCatalog();
const on = (card) => ({ GPUENV_SYSROOT: fakeHost({ cards: [card] }) });

function project(yaml) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "gpuenv.yaml"), yaml);
  return cwd;
}

describe("a colleague's card", () => {
  it("is left open by init, and so is the stack", async () => {
    const cwd = temporaryFolder();
    await gpuenv(["init", "--need", "hip"], { cwd, env: on(cards.rx580), reject: true });
    expect(readFileSync(join(cwd, "gpuenv.yaml"), "utf8")).not.toMatch(/^(gpu|stack):/m);
    expect((await gpuenvJson(["plan"], { cwd, env: on(cards.vega56) })).json).toMatchObject({
      profile: "gfx900",
      stack: "rocm",
    });
    await gpuenv(["init", "--overwrite", "--gpu", "rx580"], { cwd, reject: true });
    expect(readFileSync(join(cwd, "gpuenv.yaml"), "utf8")).toMatch(/^gpu: gfx803$/m);
  });

  it("takes the place of the file's, under the locked stack, but not of the flag's", async () => {
    const options = { cwd: project("gpu: rx580\n"), env: on(cards.vega56) };
    await gpuenv(["lock"], { ...options, reject: true });
    const { json, stderr } = await gpuenvJson(["plan"], options);
    expect(json).toMatchObject({ profile: "gfx900", slot: cards.vega56.slot, stack: "rusticl", lock: "project" });
    expect(stderr).toMatch(/has no Radeon RX 580, which the project names; using its .*Vega/);
    const named = (await gpuenvJson(["plan", "--gpu", "rx580"], options)).json;
    expect([named.profile, named.slot]).toEqual(["gfx803", undefined]);
  });

  it("is told how to go on where the locked stack refuses it", async () => {
    const cwd = project("version: 1\n");
    await gpuenv(["lock"], { cwd, env: on(cards.vega56), reject: true });
    const { exitCode, stderr } = await gpuenv(["plan"], { cwd, env: on(cards.rx580) });
    expect([exitCode, stderr]).toEqual([
      2,
      expect.stringMatching(/holds rocm, which has no OpenCL.*pass --stack rusticl/),
    ]);
    await gpuenv(["plan", "--stack", "rusticl"], { cwd, env: on(cards.rx580), reject: true });
  });

  it("is not used where the stack refuses it, and the warning says why", async () => {
    const { json } = await gpuenvJson(["plan"], {
      cwd: project("gpu: rx580\nstack: rocm-polaris\n"),
      env: on(cards.vega56),
    });
    expect([json.profile, json.slot]).toEqual(["gfx803", undefined]);
    expect(json.warnings.join()).toMatch(/Vega.* cannot take that card's place: rocm-polaris/);
  });
});

describe("an old kernel", () => {
  const plan = (kernel, keys, files = {}) =>
    makePlan(requestFrom([keys]), catalog, readHostFacts(fakeHost({ cards: [cards.rx580], kernel, files }), catalog));
  const llama = { with: ["llama.cpp"] };

  it.each([
    ["5.15.0-119-generic", "vulkan-25"],
    ["6.1.0-25-amd64", "vulkan-25"],
    ["6.6.0", "vulkan"],
    ["6.12.9-arch1-1", "vulkan"],
    ["5.14.0-503.14.1.el9_5.x86_64", "vulkan"],
  ])("%s runs llama.cpp on %s", (kernel, stack) => {
    expect(plan(kernel, llama)).toMatchObject({ stack: { name: stack }, warnings: [] });
    expect(plan(kernel, {}).stack.name).toBe("rusticl");
  });

  it("is not held against AMD's own module", () => {
    expect(plan("5.15.0", llama, { "sys/module/amdgpu/version": "6.10.5\n" }).stack.name).toBe("vulkan");
  });

  it("is named, with what to do, where the stack was asked for or none can run", () => {
    expect(plan("6.1.0", { stack: "vulkan" }).warnings.join()).toMatch(
      /needs Linux 6\.6.*upgrade the kernel.*--stack vulkan-25/,
    );
    expect(plan("4.15.0", llama).warnings.join()).toContain("upgrade the kernel");
  });
});

it("holds a failure against a stack only if it could open /dev/kfd", () => {
  const host = readHostFacts(fakeHost({ cards: [cards.vega56] }), catalog);
  const report = { checks: [{ name: "device", level: "hardware", status: "fail", detail: "no device" }] };
  const attempt = { plan: makePlan(requestFrom([]), catalog, host), report };
  const closed = { ...host, kfd: { ...host.kfd, accessible: false } };
  expect([isStacksFault(attempt, host), isStacksFault(attempt, closed)]).toEqual([true, false]);
});
