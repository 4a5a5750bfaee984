import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { folderWith } from "../debian/fixtures.ts";
import { storeWithDownloads } from "../runtime/other-hosts.ts";
import { expectClearFailure, smallProject } from "../support/faults.ts";
import { gpuenv, gpuenvJson, repository, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { startMirror, writeMirrorList } from "../support/mirror.ts";

let project;
let mirror;
beforeAll(async () => {
  [project, mirror] = [await smallProject(), await startMirror()];
});
beforeEach(() => mirror.reset());
afterAll(() => mirror?.close());

const newStore = () => ({ ...mirror.env, GPUENV_HOME: temporaryFolder() });

describe("a faulty mirror", () => {
  it("is refused by name when it tampers or stays down, and is retried when the fault passes", async () => {
    const env = newStore();
    mirror.inject(/\/dash_/, "corrupt");
    expectClearFailure(await gpuenv(["up"], project.options(env)), /dash.*SHA-256/s);
    mirror.reset();
    mirror.inject(/\/dash_/, { status: 503 });
    expectClearFailure(await gpuenv(["up"], project.options(env)), /dash.*503/s);

    mirror.reset();
    const fresh = newStore();
    const faults = { "/bash_": "truncate", "/dash_": "stall", "/sed_": { status: 502 }, "/tar_": "reset" };
    for (const [path, fault] of Object.entries(faults)) mirror.inject(path, fault, { times: 1 });
    await project.expectRecovery(fresh);
    for (const path of Object.keys(faults)) expect(mirror.count(path)).toBeGreaterThanOrEqual(2);
    await project.expectRecovery(env);
  });

  it("cannot change gpuenv.lock with a bad signature, and may change its index midway", async () => {
    const env = newStore();
    const lockPath = join(project.cwd, "gpuenv.lock");
    const before = readFileSync(lockPath, "utf8");
    const update = ["lock", "--update", "--allow-expired-index"];
    mirror.inject("trixie/InRelease", "bad-signature");
    expectClearFailure(await gpuenv(update, project.options(env)), /signature/);
    expect(readFileSync(lockPath, "utf8")).toBe(before);

    mirror.reset();
    mirror.inject(/trixie\/main\/binary-amd64\/by-hash/, "gone", { times: 1 });
    mirror.inject(/trixie\/main\/binary-amd64\/Packages/, "corrupt", { times: 1 });
    const cwd = temporaryFolder();
    cpSync(project.cwd, cwd, { recursive: true });
    const { exitCode, stderr } = await gpuenv(update, { ...project.options(env), cwd });
    expect(exitCode, stderr).toBe(0);
    expect(mirror.count("trixie/InRelease")).toBeGreaterThan(1);
  });
});

describe("a locked file that has left the mirror", () => {
  it("fails a project's lock by name, and comes from the snapshot archive where there is one", async () => {
    const env = newStore();
    mirror.inject(/\/dash_/, "gone");
    expectClearFailure(await gpuenv(["up"], project.options(env)), /dash .*lock --update/s);
    await project.expectRecovery({ ...env, GPUENV_SNAPSHOT: mirror.snapshotUrl });
    expect(mirror.count(/\/dash_/, "snapshot")).toBe(1);
  });

  it("has a shipped lock resolved afresh with a warning, except under --frozen", async () => {
    await gpuenvJson(["build", "--gpu", "rx580"]);
    const installation = temporaryFolder();
    for (const part of ["package.json", "dist", "profiles", "images"])
      cpSync(join(repository, part), join(installation, part), { recursive: true });
    symlinkSync(join(repository, "node_modules"), join(installation, "node_modules"));
    const lockPath = join(installation, "images/locks/rusticl.lock");
    const lock = JSON.parse(readFileSync(lockPath, "utf8"));
    const clinfo = lock.environments[0].groups.stack.find(({ name }) => name === "clinfo");
    Object.assign(clinfo, { version: "0.1", path: "pool/main/c/clinfo/clinfo_0.1_amd64.deb", sha256: "0".repeat(64) });
    writeFileSync(lockPath, JSON.stringify(lock));
    mirror.inject("clinfo_0.1_", "gone");

    const env = {
      ...testEnvironment,
      ...mirror.env,
      GPUENV_STALL_SECONDS: "60",
      GPUENV_HOME: await storeWithDownloads(),
    };
    const build = (...flags) =>
      execa(join(installation, "dist/gpuenv.js"), ["build", "--gpu", "rx580", "--allow-expired-index", ...flags], {
        env,
        cwd: installation,
        reject: false,
      });
    expectClearFailure(await build("--frozen"), /clinfo 0\.1/);
    // As on a host that is not Debian, months after the release, with a snapshot archive that has the file and is busy.
    const archive = await startMirror(() => Buffer.from("old"));
    onTestFinished(() => archive.close());
    archive.inject("", { status: 429, headers: { "retry-after": "600" } }, { on: "snapshot" });
    Object.assign(env, {
      GPUENV_MIRROR: "",
      GPUENV_MIRROR_LIST: writeMirrorList(join(installation, "list.yaml"), [mirror.url]),
      GPUENV_SYSROOT: folderWith({ "etc/apt/sources.list": "", "sys/bus/pci/devices/.keep": "" }),
      GPUENV_SNAPSHOT: archive.snapshotUrl,
    });
    const fresh = await build();
    expect(fresh.stderr).toMatch(/warning: .*clinfo 0\.1.*limits its rate.*resolving the packages afresh/);
    expect(archive.requests.map(({ path }) => path)).toEqual([expect.stringContaining("clinfo_0.1_")]);
    expect(fresh.exitCode, fresh.stderr).toBe(0);

    mirror.reset();
    expect((await build()).stdout).toBe(fresh.stdout);
    expect(mirror.count()).toBe(0);
  });
});
