import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startEngine } from "../../support/engines.ts";
import { gpuenv, repository } from "../../support/gpuenv.ts";
import { startIndex, wheel } from "../../support/python-index.ts";
import { folderWith, generated } from "../generated-folder.ts";
import { hostileSamples } from "../hostile-text.ts";
import { buildContainerfile, debianBase, hostMirror } from "./debian-base.ts";

const engines = {};
beforeAll(async () => {
  for (const name of ["docker", "podman"]) engines[name] = await startEngine(name);
});
afterAll(() => Promise.all(Object.values(engines).map((engine) => engine.stop())));

const inside = async (engine, image, script) =>
  (await engine.cli(["run", "--rm", "--network=none", image, "sh", "-ec", script])).stdout;
const listPackages = "dpkg-query --show --showformat '${Package}=${Version}\\n'";

function lockedVersions(stack) {
  const [{ groups }] = JSON.parse(readFileSync(join(repository, `images/locks/${stack}.lock`), "utf8")).environments;
  return [...groups.base, ...groups.stack].map(({ name, version }) => `${name}=${version}`);
}

async function smokeChecks(engine, image) {
  const lines = (await inside(engine, image, "gpuenv-smoke --json")).split("\n").map((line) => JSON.parse(line));
  return lines.filter(({ status }) => status === "pass").map(({ level, name }) => `${level} ${name}`);
}

describe.each(["docker", "podman"])("rusticl with an app of the user's, built by %s", (name) => {
  const texts = hostileSamples(80).filter((text) => !/[\r\n]/.test(text));
  const env = Object.fromEntries(texts.map((text, index) => [`TEXT_${index}`, text]));
  const app = {
    version: 1,
    name: "mine",
    summary: "An app",
    needs: [],
    files: [{ asset: "mine.sh", path: "/usr/local/bin/mine", executable: true }],
    setup: "echo 'set \"up\" $HOME' >/etc/mine\nmine >>/etc/mine",
    env,
    checks: [{ run: "mine" }],
  };
  const profiles = folderWith({ "apps/mine.yaml": app, "mine.sh": "#!/bin/sh\necho ran\n" });
  const image = "localhost/built:rusticl";
  let engine;
  let mirror;

  beforeAll(async () => {
    engine = engines[name];
    mirror = await hostMirror();
    const args = ["--gpu", "rx580", "--stack", "rusticl", "--with", "mine"];
    const { folder } = await generated("containerfile", args, { env: { GPUENV_PROFILES: profiles } });
    // One engine is told the mirror, and the other finds it in the base.
    const given = { BASE_IMAGE: await debianBase(engine, "trixie"), ...(name === "docker" && { MIRROR: mirror }) };
    const { exitCode, all } = await buildContainerfile(engine, folder, image, given);
    expect(exitCode, all.slice(-3000)).toBe(0);
  });

  test("gpuenv-smoke passes", async () => {
    expect(await smokeChecks(engine, image)).toEqual(expect.arrayContaining(["simulated matrix", "cpu matrix"]));
  });

  test("it has the locked versions, and no tools", async () => {
    const installed = (await inside(engine, image, listPackages)).split("\n");
    expect(installed).toEqual(expect.arrayContaining(lockedVersions("rusticl")));
    expect(installed.filter((line) => line.startsWith("tcc="))).toEqual([]);
  });

  test("its smoke program, pruning and apt sources are those of gpuenv's own image", async () => {
    const script = `sha256sum /usr/local/bin/gpuenv-smoke /etc/dpkg/dpkg.cfg.d/gpuenv-* /etc/apt/sources.list.d/*
      ls /etc/OpenCL/vendors /usr/lib/clc /usr/share/doc/bash`;
    const own = await gpuenv(["run", "--gpu", "rx580", "--stack", "rusticl", "--", "sh", "-ec", script]);
    expect(own.exitCode, own.stderr).toBe(0);
    expect(await inside(engine, image, script)).toBe(own.stdout);
  });

  test("the app's files, setup and variables arrive as they were written", async () => {
    expect(await inside(engine, image, "cat /etc/mine")).toBe('set "up" $HOME\nran');
    const { Config } = await engine.client.getImage(image).inspect();
    expect(Config.Env).toEqual(expect.arrayContaining(Object.entries(env).map((pair) => pair.join("="))));
  });

  test("the mirror is neither in the image nor in its history", async () => {
    const { hostname } = new URL(mirror);
    const record = [await engine.client.getImage(image).inspect(), await engine.client.getImage(image).history()];
    expect(JSON.stringify(record)).not.toContain(hostname);
    expect(await inside(engine, image, `grep -rlF //${hostname} /etc/apt /var || true; ls -d /gpuenv || true`)).toBe(
      "",
    );
  });
});

test("a file with the wrong hash is refused by name, from the mirror and then from the snapshot archive", async () => {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.end("not the package");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}`;
  const { folder } = await generated("containerfile", ["--gpu", "rx580", "--stack", "rusticl"]);
  const { exitCode, all } = await buildContainerfile(engines.docker, folder, "localhost/built:bad", {
    BASE_IMAGE: await debianBase(engines.docker, "trixie"),
    MIRROR: `${address}/debian`,
    SNAPSHOT: address,
  });
  server.close();
  expect(exitCode).not.toBe(0);
  expect(all).toMatch(/error: found no apt_.*\.deb with the locked hash/);
  expect(asked[0]).toMatch(/^\/debian\/pool\/main\/a\/apt\//);
  expect(asked.at(-1)).toMatch(/^\/archive\/debian\/\d{8}T\d{6}Z\/pool\/main\/a\/apt\//);
});

test("rocm-polaris is patched, compiled and held, and lists the simulated card", async () => {
  const { docker } = engines;
  const image = "localhost/built:polaris";
  const { folder } = await generated("containerfile", ["--gpu", "rx580", "--stack", "rocm-polaris"]);
  const given = { BASE_IMAGE: await debianBase(docker, "forky") };
  const { exitCode, all } = await buildContainerfile(docker, folder, image, given);
  expect(exitCode, all.slice(-3000)).toBe(0);

  expect(await smokeChecks(docker, image)).toEqual(expect.arrayContaining(["simulated device", "simulated matrix"]));
  const installed = (await inside(docker, image, listPackages)).split("\n");
  expect(installed).toEqual(expect.arrayContaining(lockedVersions("rocm-polaris")));
  expect(installed.filter((line) => /^(cmake|g\+\+)=/.test(line))).toEqual([]);
  expect(await inside(docker, image, "apt-mark showhold")).toContain("rocm-opencl-icd");
  expect(await inside(docker, image, "dpkg-divert --list")).toContain("libamdocl64.so.2.1");
}, 1_800_000);

test("wheels come from the index that is given, by their hashes, and the image does not name it", async () => {
  const { docker } = engines;
  const index = await startIndex([await wheel("app", "1.0", { requires: ["lib"] }), await wheel("lib", "2.0")]);
  onTestFinished(() => void index.close());
  const cwd = folderWith({ "gpuenv.yaml": "gpu: rx580\nstack: rusticl\npip: [app]\n" });
  await gpuenv(["lock", "--update"], { cwd, env: index.env, reject: true });
  const { folder } = await generated("containerfile", [], { cwd, env: index.env });
  index.files.push(await wheel("lib", "3.0"));
  const image = "localhost/built:wheels";
  const given = {
    BASE_IMAGE: await debianBase(docker, "trixie"),
    MIRROR: await hostMirror(),
    PIP_INDEX_URL: index.url,
  };
  const { exitCode, all } = await buildContainerfile(docker, folder, image, given);
  expect(exitCode, all.slice(-3000)).toBe(0);
  expect(await inside(docker, image, `lib-tool; ! grep -r ${index.host} /opt /etc`)).toBe("lib 2.0");
  expect(JSON.stringify(await docker.client.getImage(image).history())).not.toContain(index.host);
});
