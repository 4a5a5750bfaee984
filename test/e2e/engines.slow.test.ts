import { randomInt } from "node:crypto";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { behavesOnADesktop } from "../runtime/desktop-behaviour.ts";
import {
  behavesLikeEveryRuntime,
  patience,
  processesRunning,
  runner,
  script,
  started,
} from "../runtime/run-behaviour.ts";
import { startEngine } from "../support/engines.ts";
import { gpuenvJson } from "../support/gpuenv.ts";

describe.each(["docker", "podman"])("through %s", (name) => {
  let engine;
  const target = () => ({ flags: ["--runtime", name], env: engine.env });
  const run = runner(target);
  const containers = () => engine.client.listContainers({ all: true });

  beforeAll(async () => {
    engine = await startEngine(name);
    // Built in the sandbox, where the store lacks it: building through an engine has its own test.
    await gpuenvJson(["build", "--gpu", "rx580"]);
    expect((await run(["--", "true"])).stderr).toContain("loading localhost/gpuenv:gfx803-rusticl");
  });
  afterAll(() => engine?.stop());

  it("passes `up`, with the image that the engine has already", async () => {
    const { json, stderr } = await gpuenvJson(["up", "--gpu", "rx580", "--runtime", name], { env: engine.env });
    expect(json.ok, stderr).toBe(true);
    const passed = json.checks.filter(({ status }) => status === "pass");
    expect(new Set(passed.map(({ level }) => level))).toEqual(new Set(["emulated", "simulated", "cpu"]));
    expect(stderr).not.toContain("loading localhost");
    expect((await engine.client.getImage(json.image.id).inspect()).RootFS.Layers).toEqual(json.image.layers);
  });

  behavesLikeEveryRuntime(run);
  behavesOnADesktop(target);

  it("ends with a command that leaves its input unread", async () => {
    const { stdout, exitCode } = await run(["--", "head", "-c", "3"], { input: "x".repeat(20_000_000) });
    expect([stdout, exitCode]).toEqual(["xxx", 0]);
  });

  it("has left no container, not even after its output was closed", async () => {
    const running = run(["--", "yes"], { buffer: false });
    await started(running);
    running.stdout.destroy();
    expect((await running).exitCode).toBe(141);
    expect(await containers()).toEqual([]);
  });

  it("sweeps up after a gpuenv that was killed, and spares a living one and what the user has kept", async () => {
    const seconds = String(randomInt(1e6, 1e7));
    const [killed, living] = [seconds, "600"].map((time) => run(script(`echo ready; exec sleep ${time}`)));
    await Promise.all([started(killed), started(living)]);
    killed.kill("SIGKILL");
    await killed;
    expect(await containers()).toHaveLength(2);
    const dead = (await containers()).find(({ Labels }) => Labels["gpuenv.owner"].endsWith(`-${killed.pid}`));
    await engine.cli(["commit", "--pause=false", dead.Id, "localhost/mine"]);
    await run(["--", "true"]);
    expect((await engine.cli(["images"])).stdout).toContain("localhost/mine");
    expect(await containers()).toHaveLength(1);
    await expect.poll(() => processesRunning("sleep", seconds), patience).toEqual([]);
    process.kill(living.pid, "SIGTERM");
    expect((await living).exitCode).toBe(143);
  });

  it("fails clearly when the engine dies, and works again once it is back", async () => {
    // The pause lets gpuenv begin to wait for the status.
    const running = run(script("sleep 1; echo ready; exec sleep 600"));
    await started(running);
    await engine.crash();
    const { stderr, exitCode } = await running;
    expect(stderr).toMatch(/error: (Docker|Podman) stopped answering.*\nhint: {2}start/);
    expect(exitCode).toBe(1);

    expect((await run(["--", "true"])).stderr).toMatch(/error: no (Docker|Podman) answers .*_HOST=unix:.*not running/);
    await engine.start();
    expect((await run(["--", "true"])).exitCode).toBe(0);
    expect(await containers()).toEqual([]);
  });
});
