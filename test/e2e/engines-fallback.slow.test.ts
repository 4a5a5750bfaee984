import { readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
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
    await expect.poll(() => engine.client.listContainers(), { ...patience, timeout: 240_000 }).not.toEqual([]);
    const [{ Labels }] = await containers();
    process.kill(Number(Labels["gpuenv.owner"].split("-")[1]), signal);
    return building;
  }

  it("leaves nothing in the engine when a build is interrupted", async () => {
    expect((await stopBuildWith("SIGINT")).exitCode).toBe(130);
    expect(await leftovers()).toEqual([]);
  });

  it.each(["image", "container"])("nor the %s that the engine was still making", async (kind) => {
    const busy = await busyEngine(engine, creationRequests[kind], 3000);
    const building = gpuenv([...build, "--runtime", name], { env: { ...env, ...busy.env }, detached: true });
    await Promise.race([busy.held, building]);
    // To the whole group, as a terminal sends it.
    process.kill(-building.pid, "SIGINT");
    const { exitCode, stdout, stderr } = await building;
    expect([exitCode, stdout], stderr).toEqual([130, ""]);
    expect(stderr).not.toContain("error:");
    await busy.answered;
    expect(await leftovers()).toEqual([]);
  });

  it("builds the sandbox's image there, and removes what a killed build left", async () => {
    await stopBuildWith("SIGKILL");
    expect(await leftovers()).not.toEqual([]);
    const { stdout, stderr } = await forbidden(build, env);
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
});

describe("where user namespaces are forbidden and there is no engine", () => {
  it.each([
    ["auto", /forbids the user namespaces.*no Docker or Podman answers/],
    ["sandbox", /forbids the user namespaces/],
  ])("--runtime %s says what to enable", async (runtime, message) => {
    const args = ["run", "--gpu", "rx580", "--runtime", runtime, "--", "true"];
    const { stderr, exitCode } = await forbidden(args, { PATH: temporaryFolder() });
    expect(stderr).toMatch(message);
    expect(stderr).toMatch(/hint: .*max_user_namespaces.*apparmor_restrict_unprivileged_userns/);
    expect(exitCode).toBe(1);
  });
});
