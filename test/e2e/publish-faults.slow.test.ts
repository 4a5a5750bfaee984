import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Header } from "tar";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";
import { basic, login, sha256, startRegistry } from "../support/registry.ts";
import { standInStacks } from "../support/stand-in-stacks.ts";
import { fakeHost } from "../support/sysroot.ts";

// Small images that verify at once.
const nowhere = temporaryFolder();
const env = {
  GPUENV_PROFILES: standInStacks({ good: "passes", bad: "fails" }),
  HOME: nowhere,
  XDG_RUNTIME_DIR: nowhere,
  DOCKER_CONFIG: nowhere,
};
const good = ["--gpu", "gfx999", "--stack", "good"];
const publish = (to, extra = {}) => gpuenvJson(["publish", ...good, "--to", to], { env: { ...env, ...extra } });
const pull = (from) => gpuenvJson(["up", ...good, "--pull", from], { env: { ...env, GPUENV_HOME: temporaryFolder() } });

let registry;
beforeAll(async () => {
  registry = await startRegistry();
});
beforeEach(() => {
  registry.intercept = undefined;
});
afterAll(() => registry?.stop());

describe("publish", () => {
  it("never tags an image that fails, and goes on with the matrix", async () => {
    const cwd = temporaryFolder();
    writeFileSync(
      join(cwd, "gpuenv.yaml"),
      "gpu: gfx999\nmatrix:\n  - stack: bad\n  - {gpu: rx580, stack: rocm}\n  - stack: good\n",
    );
    const GPUENV_SYSROOT = fakeHost({ cards: [{ slot: "0000:01:00.0", device: "0001" }] });
    const { exitCode, stdout } = await gpuenv(["publish", "--to", `${registry.host}/matrix`], {
      cwd,
      env: { ...env, GPUENV_SYSROOT },
    });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/gfx999 +bad +FAILED/);
    expect(stdout).toMatch(/rx580 +rocm +FAILED/);
    expect(stdout).toMatch(/gfx999 +good +hardware, cpu/);
    expect((await registry.tags("matrix")).filter((tag) => /bad|rocm/.test(tag))).toEqual([]);
  });

  it.each([
    ["a layer", ({ method, headers }) => method === "PUT" && Number(headers["content-length"]) > 1e6],
    ["an attachment", ({ method, url }) => method === "PUT" && url.includes("manifests/sha256-")],
  ])("leaves no tag when it is killed while pushing %s, and succeeds next time", async (what, isTheMoment) => {
    const name = what.replace(" ", "-");
    const push = gpuenv(["publish", ...good, "--to", `${registry.host}/${name}`], { env });
    registry.intercept = (request) => isTheMoment(request) && push.kill("SIGKILL");
    expect((await push).signal).toBe("SIGKILL");
    registry.intercept = undefined;
    expect(await registry.tags(name)).toEqual([]);
    expect((await publish(`${registry.host}/${name}`)).exitCode).toBe(0);
    expect((await pull(`${registry.host}/${name}`)).json.ok).toBe(true);
  });

  it("retries 429, 5xx and a dropped upload", async () => {
    const faults = new Map([
      ["POST", 429],
      ["HEAD", 502],
      ["PUT", 0],
    ]);
    registry.intercept = ({ method, socket }, response) => {
      const status = faults.get(method);
      if (!faults.delete(method)) return false;
      return status ? response.writeHead(status, { "retry-after": "1" }).end() : socket.destroy();
    };
    const { exitCode, stderr } = await publish(`${registry.host}/flaky`);
    expect([exitCode, faults.size], stderr).toEqual([0, 0]);
  });
});

describe.each(["basic", "token"])("with %s authentication", (kind) => {
  let guarded;
  beforeAll(async () => {
    guarded = await startRegistry(kind);
  });
  afterAll(() => guarded?.stop());

  it("says how to log in before it builds, and never shows a password", async () => {
    const wrong = { GPUENV_REGISTRY_USERNAME: login.username, GPUENV_REGISTRY_PASSWORD: "wrong-secret" };
    for (const extra of [{}, wrong]) {
      const { exitCode, json, stdout, stderr } = await publish(`${guarded.host}/a`, extra);
      expect([exitCode, json.error.code]).toEqual([1, "registry-login"]);
      expect(json.error.hint).toContain(`docker login ${guarded.host}`);
      expect(stdout + stderr).not.toMatch(/wrong-secret|checking at/);
    }
  });

  it("takes the login from the environment, Podman's file or a helper", async () => {
    const folder = temporaryFolder();
    const helper = join(folder, "docker-credential-test");
    writeFileSync(
      helper,
      `#!/bin/sh\necho '${JSON.stringify({ Username: login.username, Secret: login.password })}'\n`,
    );
    chmodSync(helper, 0o755);
    writeFileSync(join(folder, "config.json"), JSON.stringify({ credHelpers: { [guarded.host]: "test" } }));
    writeFileSync(join(folder, "auth.json"), JSON.stringify({ auths: { [`${guarded.host}/a`]: { auth: basic } } }));
    for (const extra of [
      { GPUENV_REGISTRY_USERNAME: login.username, GPUENV_REGISTRY_PASSWORD: login.password },
      { REGISTRY_AUTH_FILE: join(folder, "auth.json") },
      { DOCKER_CONFIG: folder, PATH: `${folder}:${process.env.PATH}` },
    ]) {
      const { exitCode, stderr } = await publish(`${guarded.host}/a`, extra);
      expect(exitCode, stderr).toBe(0);
    }
  });
});

describe("up --pull", () => {
  it("refuses a layer that the registry has changed", async () => {
    await publish(`${registry.host}/changed`);
    const { layers } = await registry.json("changed/manifests/gfx999-good");
    const file = registry.blobFile(layers[1].digest);
    const original = readFileSync(file);
    writeFileSync(file, Buffer.from(original).fill(0, 100, 110));
    const { exitCode, json } = await pull(`${registry.host}/changed`).finally(() => writeFileSync(file, original));
    expect([exitCode, json.error.code]).toEqual([1, "digest-mismatch"]);
  });

  it.each([
    ["points outside its root", "unsafe-archive", sha256, "../../../../../../../.."],
    ["is not the one that the configuration names", "digest-mismatch", () => sha256("another"), "."],
  ])("refuses a layer that %s", async (_, code, diffId, folder) => {
    const outside = join(temporaryFolder(), "escaped");
    const tar = Buffer.alloc(1536);
    new Header({
      path: folder + outside,
      type: "File",
      size: 0,
      mode: 0o644,
      mtime: new Date(0),
    }).encode(tar);
    const labels = { "gpuenv.profile": "gfx999", "gpuenv.stack": "good" };
    const blobs = [
      Buffer.from(JSON.stringify({ config: { Env: [], Labels: labels }, rootfs: { diff_ids: [diffId(tar)] } })),
      gzipSync(tar),
    ];
    const [config, layer] = blobs.map((blob) => ({
      mediaType: "application/gzip",
      digest: sha256(blob),
      size: blob.length,
    }));
    registry.intercept = ({ url }, response) =>
      response.end(blobs.find((blob) => url.endsWith(sha256(blob))) ?? JSON.stringify({ config, layers: [layer] }));
    const { exitCode, json } = await pull(`${registry.host}/crafted`);
    expect([exitCode, json.error.code, existsSync(outside)]).toEqual([1, code, false]);
  });
});
