import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startDocker } from "../support/engines.ts";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";
import { basic, login, startRegistry } from "../support/registry.ts";

const matrix = "stack: rusticl\nmatrix:\n  - gpu: rx580\n  - gpu: vega56\n";
const noMirror = { GPUENV_MIRROR: "http://127.0.0.1:9/debian" };

let registry;
let repository;
let published;
const cwd = temporaryFolder();

beforeAll(async () => {
  registry = await startRegistry();
  repository = `${registry.host}/team/gpuenv`;
  writeFileSync(join(cwd, "gpuenv.yaml"), matrix);
  published = await gpuenvJson(["publish", "--to", repository], { cwd });
});
afterAll(() => registry?.stop());

describe("publish", () => {
  it("pushes a matrix under moving and immutable tags, and shared layers once", async () => {
    expect(published.exitCode, published.stderr).toBe(0);
    const [polaris, vega] = published.json.images;
    expect(polaris).toMatchObject({ profile: "gfx803", stack: "rusticl", reference: `${repository}:gfx803-rusticl` });
    expect(polaris.uploadedBytes).toBeGreaterThan(50e6);
    expect(vega).toMatchObject({ profile: "gfx900", uploadedBytes: 0 });
    expect(await registry.tags("team/gpuenv")).toEqual(
      expect.arrayContaining(["gfx803-rusticl", `gfx803-rusticl-${polaris.id.slice(7, 19)}`, "gfx900-rusticl"]),
    );
    expect(polaris.id).toBe((await gpuenvJson(["build", "--gpu", "rx580"])).json.image.id);
  });

  it("uploads no layer the second time, and keeps the digest", async () => {
    const { json } = await gpuenvJson(["publish", "--gpu", "rx580", "--to", repository]);
    expect(json.images).toMatchObject([{ uploadedBytes: 0, digest: published.json.images[0].digest }]);
  });

  it("annotates the image, and attaches its lock, SBOM and report", async () => {
    const { digest, id } = published.json.images[0];
    const { stdout } = await execa("skopeo", [
      "inspect",
      "--raw",
      "--tls-verify=false",
      `docker://${repository}:gfx803-rusticl`,
    ]);
    expect(JSON.parse(stdout).annotations["org.opencontainers.image.title"]).toBe("gpuenv gfx803-rusticl");

    const { manifests } = await registry.json(`team/gpuenv/manifests/${digest.replace(":", "-")}`);
    const attached = async (type) => {
      const manifest = await registry.json(
        `team/gpuenv/manifests/${manifests.find(({ artifactType }) => artifactType === type).digest}`,
      );
      expect(manifest.subject.digest).toBe(digest);
      return registry.json(`team/gpuenv/blobs/${manifest.layers[0].digest}`);
    };
    expect((await attached("application/vnd.gpuenv.lock.v1+json")).environments[0].choice.stack).toBe("rusticl");
    expect(await attached("application/vnd.gpuenv.report.v1+json")).toMatchObject({
      image: id,
      evidence: ["emulated", "simulated", "cpu"],
    });
    await gpuenv(["build", "--gpu", "rx580", "--sbom", "sbom.json"], { cwd, reject: true });
    expect(await attached("application/spdx+json")).toEqual(JSON.parse(readFileSync(join(cwd, "sbom.json"), "utf8")));
  });

  it("pushes to a registry with a password, from Docker's file", async () => {
    const guarded = await startRegistry("basic");
    try {
      const env = { DOCKER_CONFIG: temporaryFolder() };
      writeFileSync(
        join(env.DOCKER_CONFIG, "config.json"),
        JSON.stringify({ auths: { [guarded.host]: { auth: basic } } }),
      );
      const { exitCode, all } = await gpuenv(["publish", "--to", `${guarded.host}/gpuenv`], { cwd, env, all: true });
      expect(exitCode, all).toBe(0);
      expect(all).toContain("2 of 2 published images were not verified on hardware");
      for (const secret of [login.password, basic]) expect(all).not.toContain(secret);
      expect(await guarded.tags("gpuenv")).toEqual(expect.arrayContaining(["gfx803-rusticl", "gfx900-rusticl"]));
    } finally {
      await guarded.stop();
    }
  });
});

describe("a published image", () => {
  it("is pulled by Docker, and checks itself", async () => {
    const docker = await startDocker();
    try {
      const { reference, id } = published.json.images[0];
      await docker.cli(["pull", reference]);
      expect((await docker.client.getImage(reference).inspect()).Id).toBe(id);
      const { stdout } = await docker.cli(["run", "--rm", "--network=none", reference, "gpuenv-smoke"]);
      expect(stdout).toContain("Radeon RX 580");
    } finally {
      await docker.stop();
    }
  });

  it("passes up --pull with an empty store and no mirror, and serves later runs", async () => {
    const env = { ...noMirror, GPUENV_HOME: temporaryFolder() };
    const { json, stderr } = await gpuenvJson(["up", "--gpu", "rx580", "--pull", repository], { env });
    expect(json, stderr).toMatchObject({ ok: true, image: { id: published.json.images[0].id } });
    const { stdout } = await gpuenv(["run", "--gpu", "rx580", "--on", "cpu", "--", "clinfo", "-l"], { env });
    expect(stdout).toContain("llvmpipe");
    expect(readdirSync(join(env.GPUENV_HOME, "v1/downloads"))).toEqual([]);
  });

  it("is refused for another card, or under another lock", async () => {
    const wrongCard = await gpuenvJson(["up", "--gpu", "rx580", "--pull", `${repository}:gfx900-rusticl`]);
    expect(wrongCard.json.error.code).toBe("wrong-image");
    const missing = await gpuenvJson(["up", "--gpu", "rx580", "--stack", "clover", "--pull", repository]);
    expect([missing.exitCode, missing.json.error.code]).toEqual([1, "not-published"]);

    await gpuenv(["lock"], { cwd, reject: true });
    const lock = readFileSync(join(cwd, "gpuenv.lock"), "utf8");
    writeFileSync(join(cwd, "gpuenv.lock"), lock.replace(/("name": "clinfo", "version": ")[^"]+/, "$10.1"));
    const otherLock = await gpuenvJson(["up", "--gpu", "rx580", "--pull", repository], { cwd });
    expect(otherLock.json.error.message).toContain("another lock");
  });
});
