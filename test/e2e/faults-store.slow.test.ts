import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { gpuenvOn, storeWithDownloads, withoutSeccomp } from "../runtime/other-hosts.ts";
import { expectClearFailure, smallProject } from "../support/faults.ts";
import { gpuenv, gpuenvJson, temporaryFolder } from "../support/gpuenv.ts";
import { startMirror } from "../support/mirror.ts";
import { userProfiles } from "../support/stand-in-stacks.ts";

let project;
beforeAll(async () => {
  project = await smallProject();
});

const filesOn = ({ GPUENV_HOME }, shelf) =>
  readdirSync(join(GPUENV_HOME, "v1", shelf)).map((name) => join(GPUENV_HOME, "v1", shelf, name));

describe("the store", () => {
  it("survives a full disk at each stage, being read-only, and a noexec mount", async () => {
    const env = { GPUENV_HOME: temporaryFolder() };
    const mount = (options) => execa("mount", ["-t", "tmpfs", "-o", options, "tmpfs", env.GPUENV_HOME]);
    await mount("size=10m");
    onTestFinished(() => execa("umount", ["--lazy", env.GPUENV_HOME]));
    for (const size of ["10m", "100m", "180m", "220m"]) {
      await mount(`remount,size=${size}`);
      expectClearFailure(await gpuenv(["up"], project.options(env)), /the disk is full/);
    }
    await mount("remount,ro,size=2g");
    expectClearFailure(await gpuenv(["up"], project.options(env)), /cannot write to the store.*GPUENV_HOME/s);
    await mount("remount,rw,noexec");
    expectClearFailure(await gpuenv(["up"], project.options(env)), /noexec.*GPUENV_HOME/s);
    await mount("remount,exec");
    await project.expectRecovery(env);
  });

  it("works under a path with spaces and accents, and mends whatever is damaged in it", async () => {
    const env = { GPUENV_HOME: join(temporaryFolder(), "l'été de José: $a, b") };
    await project.expectRecovery(env);

    // The image, and gpuenv's own tools.
    const roots = filesOn(env, "roots");
    for (const file of ["bin/perl", "bin/true", "lib/x86_64-linux-gnu/libc.so.6"]) {
      for (const root of roots) writeFileSync(join(root, "root/usr", file), "damaged");
      expect((await gpuenv(["run", "--", "true"], project.options(env))).exitCode, file).toBe(0);
    }

    for (const layer of filesOn(env, "layers")) appendFileSync(join(layer, "root/frame"), "damaged");
    for (const file of filesOn(env, "downloads").slice(0, 3)) writeFileSync(file, readFileSync(file).fill(0, 200, 210));
    writeFileSync(filesOn(env, "steps")[0], "{");
    for (const root of roots) rmSync(join(root, "root/usr/bin/dash"));
    await project.expectRecovery(env);

    // Rot that leaves the size and the time as they were shows when the layer is next read whole.
    const layer = filesOn(env, "files").sort((a, b) => statSync(b).size - statSync(a).size)[0];
    const { atime, mtime } = statSync(layer);
    writeFileSync(layer, readFileSync(layer).fill(1, 0, 10));
    utimesSync(layer, atime, mtime);
    for (const root of roots) rmSync(root, { recursive: true });
    expectClearFailure(
      await gpuenv(["build", "--output", "/dev/null"], project.options(env)),
      /was damaged and has been removed/,
    );
    await project.expectRecovery(env);
  });

  it("lets eight up at once download and build once, while prune runs", async () => {
    const mirror = await startMirror();
    onTestFinished(() => mirror.close());
    const env = { ...mirror.env, GPUENV_STALL_SECONDS: "60", GPUENV_HOME: temporaryFolder() };
    let running = true;
    const all = Promise.all(Array.from({ length: 8 }, () => gpuenvJson(["up"], project.options(env)))).finally(() => {
      running = false;
    });
    let prunes = 0;
    for (; running; prunes++) expect((await gpuenv(["prune"], project.options(env))).exitCode).toBe(0);

    const results = await all;
    for (const { json, stderr } of results) expect(json, stderr).toMatchObject({ ok: true, image: { id: project.id } });
    expect(prunes).toBeGreaterThan(1);
    expect(results.filter(({ stderr }) => /^installing Debian/m.test(stderr))).toHaveLength(1);
    const packages = mirror.requests.map(({ path }) => path).filter((path) => path.endsWith(".deb"));
    expect(packages.length).toBeGreaterThan(50);
    expect(new Set(packages).size).toBe(packages.length);
  });
});

it("builds the same image on a kernel with no seccomp filters", async () => {
  const options = project.options({ GPUENV_HOME: await storeWithDownloads() });
  const { stdout, stderr } = await gpuenvOn(withoutSeccomp, ["build", "--json", "--runtime", "sandbox"], options);
  expect(JSON.parse(stdout), stderr).toMatchObject({ image: { id: project.id } });
});

it("builds the same image where the store's file system cannot hold an overlay", async () => {
  const GPUENV_HOME = temporaryFolder();
  await execa("mount", ["-t", "ramfs", "ramfs", GPUENV_HOME]);
  onTestFinished(() => execa("umount", ["--lazy", GPUENV_HOME]));
  const { json, stderr } = await gpuenvJson(["build", "--runtime", "sandbox"], project.options({ GPUENV_HOME }));
  expect(json, stderr).toMatchObject({ image: { id: project.id } });
});

it("says when the store has grown large, after a build that adds to it", async () => {
  const GPUENV_HOME = await storeWithDownloads();
  await execa("truncate", ["--size=11G", join(GPUENV_HOME, "v1/downloads", "0".repeat(64))]);
  const build = async () => (await gpuenv(["build"], project.options({ GPUENV_HOME }))).stderr;
  expect(await build()).toMatch(/warning: the store has grown to more than \d+\.\d GB: gpuenv prune/);
  expect(await build()).not.toMatch(/has grown/);
});

describe("scripts in a build", () => {
  it("have no network, and see neither the user's home nor their variables, and never wait for the disk", async () => {
    const mirror = await startMirror();
    onTestFinished(() => mirror.close());
    const HOME = temporaryFolder();
    mkdirSync(join(HOME, "private"));
    const setup = `
      if bash -c ': </dev/tcp/127.0.0.1/${new URL(mirror.origin).port}'; then echo network; fi >/seen
      if ls -d ${HOME}/private; then echo home; fi >>/seen
      sync --data /seen || echo 'sync fails' >>/seen
      if fallocate --length 1M /reserved; then echo 'reserves blocks'; fi >>/seen
      if perl -e 'syscall(165, 0, $p = "/run/gpuenv", 0, 4128, 0) == 0 or exit 1'; then echo 'remounts its inputs'; fi >>/seen
      env | grep SECRET >>/seen || echo nothing >>/seen`;
    const stack = {
      version: 1,
      name: "nosy",
      summary: "-",
      release: "1",
      suite: "trixie",
      api: "opencl",
      setup,
      offers: [{ features: ["images"] }],
    };
    const env = { HOME, SECRET: "1", GPUENV_PROFILES: userProfiles({ "stacks/nosy.yaml": stack }) };
    const { stdout, stderr } = await gpuenv(["run", "--gpu", "rx580", "--stack", "nosy", "--", "cat", "/seen"], {
      env,
    });
    expect(stdout, stderr).toBe("nothing");
    expect(mirror.load.connections).toBe(0);
  });
});
