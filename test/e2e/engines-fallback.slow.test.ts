import { existsSync, readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { gpuenvOn, storeWithDownloads, withoutUserNamespaces } from "../runtime/other-hosts.ts";
import { patience } from "../runtime/run-behaviour.ts";
import { busyEngine, creationRequests } from "../support/busy-engine.ts";
import { startEngine } from "../support/engines.ts";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";

const forbidden = (args, env) => gpuenvOn(withoutUserNamespaces, args, { env });
const build = ["build", "--gpu", "rx580", "--json"];

let sandboxImage;
beforeAll(async () => {
  sandboxImage = (await gpuenvJson(["build", "--gpu", "rx580", "--runtime", "sandbox"])).json.image;
});

describe.each(["docker", "podman"])("where user namespaces are forbidden and %s runs", (name) => {
  let engine;
  let env;
  const containers = () => engine.client.listContainers({ all: true });
  const leftovers = async () => [...(await containers()), ...(await engine.client.listImages({ all: true }))];

  beforeAll(async () => {
    engine = await startEngine(name);
    env = { ...engine.env, GPUENV_HOME: await storeWithDownloads() };
  });
  afterAll(() => engine?.stop());

  /** The bubblewrap in between would die of a signal, so it goes to gpuenv, which the container's label names. */
  async function stopBuildWith(signal) {
    const building = forbidden(build, env);
    const livingOwner = async () => {
      const owners = (await engine.client.listContainers()).map(({ Labels }) => Labels["gpuenv.owner"].split("-")[1]);
      return owners.find((pid) => existsSync(`/proc/${pid}`));
    };
    const owner = await vi.waitUntil(() => livingOwner().catch(() => undefined), { ...patience, timeout: 240_000 });
    process.kill(Number(owner), signal);
    return building;
  }

  /** Starts gpuenv, and gives it back when it has asked for an image or a container that the engine is slow to make. */
  async function whileMaking(kind, [command, ...args]) {
    const busy = await busyEngine(engine, creationRequests[kind]);
    const running = gpuenv([command, "--runtime", name, ...args], { env: { ...env, ...busy.env }, detached: true });
    const ended = await Promise.race([busy.held.then(() => undefined), running]);
    expect(ended?.stderr).toBeUndefined();
    // A terminal sends it to the whole group.
    return { running, release: busy.release, pressCtrlC: () => process.kill(-running.pid, "SIGINT") };
  }

  it("leaves nothing in the engine when a build is interrupted", async () => {
    expect((await stopBuildWith("SIGINT")).exitCode).toBe(130);
    expect(await leftovers()).toEqual([]);
  });

  it.each(["image", "container"])("nor the %s that the engine was still making", async (kind) => {
    const { running, release, pressCtrlC } = await whileMaking(kind, build);
    pressCtrlC();
    const [{ exitCode, stdout, stderr }] = await Promise.all([running, setTimeout(3000).then(release)]);
    expect([exitCode, stdout], stderr).toEqual([130, ""]);
    expect(stderr).not.toContain("error:");
    expect(await leftovers()).toEqual([]);
  });

  it("builds the sandbox's image there, and removes what killed builds left, however late", async () => {
    const { running, release } = await whileMaking("image", build);
    running.kill("SIGKILL");
    await running;
    await stopBuildWith("SIGKILL");
    expect(await leftovers()).not.toEqual([]);
    const building = forbidden(build, env);
    // By the time that it says so, it has swept once.
    building.stderr.on("data", (chunk) => `${chunk}`.includes(`using ${name}`) && release());
    const { stdout, stderr } = await building;
    expect(JSON.parse(stdout).image, stderr).toEqual(sandboxImage);
    expect(stderr).toContain(`using ${name}`);
    expect(await leftovers()).toEqual([]);
    expect(readdirSync(engine.temporaryFiles)).toEqual([]);
  });

  it("runs there", async () => {
    const { stdout, stderr } = await forbidden(["run", "--gpu", "rx580", "--on", "cpu", "--", "clinfo", "-l"], env);
    expect(stdout, stderr).toContain("llvmpipe");
    expect(stderr).not.toContain("bwrap: ");
  });

  it("stops waiting for the engine at a second Ctrl-C", async () => {
    const { running, pressCtrlC } = await whileMaking("container", ["run", "--gpu", "rx580", "--", "true"]);
    const exitCodeWithin = (ms) => Promise.race([running.then(({ exitCode }) => exitCode), setTimeout(ms)]);
    pressCtrlC();
    expect(await exitCodeWithin(1000)).toBeUndefined();
    pressCtrlC();
    expect(await exitCodeWithin(15_000)).toBe(130);
  });
});

describe("where user namespaces are forbidden and there is no engine", () => {
  const args = (runtime) => ["run", "--gpu", "rx580", "--runtime", runtime, "--", "true"];

  it("--runtime sandbox says what to enable", async () => {
    const { stderr, exitCode } = await forbidden(args("sandbox"), { PATH: temporaryFolder() });
    expect(stderr).toMatch(/forbids the user namespaces/);
    expect(stderr).toMatch(/hint: .*max_user_namespaces.*apparmor_restrict_unprivileged_userns/);
    expect(exitCode).toBe(1);
  });

  it("--runtime auto names all that it tried, where tracing is forbidden too", async () => {
    // A process can have one tracer.
    const traced = [...withoutUserNamespaces, "/usr/bin/strace", "-f", "-e", "trace=none", "-o", "/dev/null"];
    const { stderr, exitCode } = await gpuenvOn(traced, args("auto"), { env: { PATH: temporaryFolder() } });
    expect(stderr).toMatch(/forbids the user namespaces.*no Docker or Podman answers.*forbids the tracing/);
    expect(stderr).toMatch(/hint: .*max_user_namespaces.*apparmor_restrict_unprivileged_userns/);
    expect(exitCode).toBe(1);
  });
});
