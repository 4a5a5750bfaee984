import { chownSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { layerKey } from "../../src/oci/image.ts";
import { asUser, gpuenvOn, renderGroup, user } from "../runtime/other-hosts.ts";
import { runner, script } from "../runtime/run-behaviour.ts";
import { configurePodman, engineFolder, removeEngineFolder, startEngine } from "../support/engines.ts";
import { gpuenvJson, sharedStore, temporaryFolder } from "../support/gpuenv.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const giveToUser = (folder) => execa("chown", ["-R", `${user.uid}:${user.gid}`, folder]).then(() => folder);

/** A host with real device nodes, which are /dev/zero by other names. */
async function hostWithNodes(mode) {
  const root = fakeHost({ cards: [cards.rx580] });
  for (const node of ["dev/kfd", "dev/dri/renderD128"].map((path) => join(root, path))) {
    rmSync(node);
    await execa("mknod", [`--mode=${mode}`, node, "c", "1", "5"]);
    chownSync(node, 0, renderGroup);
  }
  return root;
}

describe("a user who is not root", () => {
  const GPUENV_HOME = temporaryFolder();
  let GPUENV_SYSROOT;

  beforeAll(async () => {
    const { image } = (await gpuenvJson(["build", "--gpu", "rx580"])).json;
    const built = ["steps", "locks", ...image.layers.map((digest) => `layers/${layerKey(digest)}`)];
    await execa("cp", ["-a", "--parents", ...built.map((path) => `v1/${path}`), GPUENV_HOME], { cwd: sharedStore });
    await giveToUser(GPUENV_HOME);
    GPUENV_SYSROOT = await hostWithNodes("660");
  });

  const useCard = "head -qc 2 /dev/kfd /dev/dri/renderD128 | wc -c";
  const runAs = (groups, runtime, text, { cwd, env } = {}) =>
    gpuenvOn(asUser(...groups), ["run", "--runtime", runtime, ...script(text)], {
      ...(cwd && { cwd }),
      env: { GPUENV_HOME, GPUENV_SYSROOT, ...env },
    });

  async function expectAtHomeIn(runtime, env) {
    const cwd = await giveToUser(temporaryFolder());
    const text = `echo $(id -un) $(id -u) $(id -g); touch made ~/made /tmp/made && ${useCard}`;
    const { stdout, stderr } = await runAs([renderGroup], runtime, text, { cwd, env });
    expect(stdout, stderr).toBe(`${user.name} ${user.uid} ${user.gid}\n4`);
    expect(statSync(join(cwd, "made"))).toMatchObject({ uid: user.uid, gid: user.gid });
  }

  it("is that user in the sandbox, and opens the card by its group", () => expectAtHomeIn("sandbox"));

  it("outside the card's group still gets a sandbox, and no card", async () => {
    const { stdout, stderr } = await runAs([], "sandbox", useCard);
    expect(stdout).toBe("0");
    expect(stderr).toMatch(/renderD128.*Permission denied/);
  });

  it.each(["docker", "podman"])("is that user in %s, and opens the card by its group", async (name) => {
    const engine = await startEngine(name);
    onTestFinished(() => engine.stop());
    expect((await runAs([], name, "true", { env: engine.env })).stderr).toMatch(
      /permission denied.*\nhint: {2}get access/,
    );
    for (const path of [dirname(engine.socket), engine.socket]) chownSync(path, user.uid, user.gid);
    await expectAtHomeIn(name, engine.env);
  });

  it("is that user in a rootless Podman that has no service, and opens a card that is open to all", async () => {
    const folder = engineFolder();
    const env = { ...configurePodman(folder), HOME: folder, XDG_RUNTIME_DIR: join(folder, "session") };
    mkdirSync(env.XDG_RUNTIME_DIR, { mode: 0o700 });
    await giveToUser(folder);
    onTestFinished(async () => {
      // Rootless Podman keeps one process, which holds its user namespace.
      const pidFiles = [join(folder, "tmp/pause.pid"), join(env.XDG_RUNTIME_DIR, "libpod/tmp/pause.pid")];
      for (const file of pidFiles.filter(existsSync)) process.kill(Number(readFileSync(file, "utf8")), "SIGKILL");
      await removeEngineFolder(folder);
    });
    // runc drops the caller's groups.
    await expectAtHomeIn("podman", { ...env, GPUENV_SYSROOT: await hostWithNodes("666") });
  });
});

it("lets root write in another user's folder", async () => {
  const cwd = await giveToUser(temporaryFolder());
  const { exitCode, stderr } = await runner()(["--", "touch", "made"], { cwd });
  expect(exitCode, stderr).toBe(0);
  expect(existsSync(join(cwd, "made"))).toBe(true);
});
