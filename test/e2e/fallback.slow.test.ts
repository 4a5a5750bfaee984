import { readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { keyOf } from "../../src/base/digest.ts";
import { gpuenv, gpuenvJson, sharedStore, temporaryFolder } from "../support/gpuenv.ts";
import { standInStacks, standInsOnly } from "../support/stand-in-stacks.ts";
import { fakeHost } from "../support/sysroot.ts";

const hex = (below) =>
  Math.floor(Math.random() * below)
    .toString(16)
    .padStart(4, "0");

// A slot of its own each time, since the store remembers by slot.
function hostWith(stacks) {
  const sysroot = fakeHost({ cards: [{ slot: `${hex(0xffff)}:01:00.0`, device: "0001" }] });
  return { GPUENV_SYSROOT: sysroot, GPUENV_PROFILES: standInStacks(stacks) };
}

describe("when the first choice fails on the card", () => {
  it("tries the next, remembers it for this host, and leaves generate alone", async () => {
    const env = hostWith({ first: "fails", second: "passes" });
    const up = await gpuenvJson(["up", ...standInsOnly], { env });
    expect(up.exitCode, up.stderr).toBe(0);
    expect(up.stderr).toContain("first failed on the card (vector: all zeros); trying second");
    expect(up.json).toMatchObject({ stack: "second", evidence: ["hardware", "cpu"] });
    expect(up.json.summary).toContain("Verified on hardware");

    const again = await gpuenvJson(["up", ...standInsOnly], { env });
    expect(again.json.attempts).toEqual([{ stack: "second", ok: true }]);

    const cwd = temporaryFolder();
    const generate = ["generate", "compose", "--image", "example.org/gpuenv", "--out", ".", ...standInsOnly];
    await gpuenv(generate, { env, cwd, reject: true });
    expect(readFileSync(join(cwd, "compose.yaml"), "utf8")).toContain("gpuenv:gfx999-first");
  });

  it("keeps to a stack that the user named, or that a lock holds", async () => {
    const env = hostWith({ first: "fails", second: "passes" });
    const named = await gpuenvJson(["up", "--stack", "first"], { env });
    expect([named.exitCode, named.json.attempts]).toEqual([1, [{ stack: "first", ok: false }]]);

    await gpuenv(["up", ...standInsOnly], { env, reject: true });
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, "gpuenv.yaml"), "need: [device-enqueue, spirv]\n");
    await gpuenv(["lock"], { env, cwd, reject: true });
    const locked = await gpuenvJson(["up"], { env, cwd });
    expect([locked.exitCode, locked.json.attempts]).toEqual([1, [{ stack: "first", ok: false }]]);
  });

  it("forgets the next when the kernel or the failed stack changes", async () => {
    const env = hostWith({ first: "fails", second: "passes" });
    const planned = async () => (await gpuenvJson(["plan", ...standInsOnly], { env })).json.stack;
    await gpuenv(["up", ...standInsOnly], { env, reject: true });
    for (const [file, from, to] of [
      [join(env.GPUENV_SYSROOT, "proc/sys/kernel/osrelease"), "6.1.0", "6.12.0"],
      [join(env.GPUENV_PROFILES, "stacks/first.yaml"), "fails.sh", "passes.sh"],
    ]) {
      expect(await planned()).toBe("second");
      const before = readFileSync(file, "utf8");
      writeFileSync(file, before.replace(from, to));
      expect(await planned(), file).toBe("first");
      writeFileSync(file, before);
    }
  });

  it("does not remember a failure that the host caused", async () => {
    const env = hostWith({ first: "denied", second: "passes" });
    const { stdout } = await gpuenv(["up", ...standInsOnly], { env, reject: true });
    expect(stdout).toContain("first failed because of this host");
    expect((await gpuenvJson(["plan", ...standInsOnly], { env })).json.stack).toBe("first");
  });

  it("keeps to a choice of gpuenv 0.1.0 until up has tried the first again", async () => {
    const env = hostWith({ first: "passes", second: "passes" });
    const planned = async () => (await gpuenvJson(["plan", ...standInsOnly], { env })).json;
    const key = keyOf(hostname(), (await planned()).slot, "0001");
    writeFileSync(join(sharedStore, "v1/choices", key), '{"stack":"second"}');
    expect((await planned()).stack).toBe("second");
    expect((await gpuenvJson(["up", ...standInsOnly], { env })).json.attempts).toEqual([{ stack: "first", ok: true }]);
    expect((await planned()).stack).toBe("first");
  });

  it("stops after a hang", async () => {
    const { exitCode, json, stderr } = await gpuenvJson(["up", ...standInsOnly], {
      env: hostWith({ first: "hangs", second: "passes" }),
    });
    expect([exitCode, json.attempts]).toEqual([1, [{ stack: "first", ok: false }]]);
    expect(stderr).toContain("hung or was reset");
  });
});

describe("compare", () => {
  it("gives speeds only for a stack that passed on the card", async () => {
    const env = hostWith({ first: "fails", second: "passes" });
    const { json } = await gpuenvJson(["compare", ...standInsOnly], { env });
    expect(json.stacks).toMatchObject([
      { stack: "first", ok: false, gflops: null, problem: "vector (hardware): all zeros" },
      { stack: "second", ok: true, gflops: 5000, bandwidthGBs: 200 },
    ]);
    expect((await gpuenv(["compare", ...standInsOnly], { env })).stdout).toMatch(
      /second +hardware, cpu +\d+ MB +5000 +200/,
    );
  });

  it("shows real stacks with no speeds where there is no card", async () => {
    const { exitCode, stdout } = await gpuenv(["compare", "--gpu", "rx580", "--need", "spirv"]);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/rusticl +emulated, simulated, cpu +\d+ MB +opencl-1\.1/);
    expect(stdout).not.toContain("GFLOPS");
    expect(stdout).toContain("No card was tested");
  });
});
