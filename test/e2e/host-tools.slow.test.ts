import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { storeWithDownloads } from "../runtime/other-hosts.ts";
import { smallProject } from "../support/faults.ts";
import { gpuenv, repository, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { startMirror } from "../support/mirror.ts";
import { sha256 } from "../support/mirror-archive.ts";

let project;
let mirror;
let GPUENV_HOME;
const inStore = (...parts) => join(GPUENV_HOME, "v1", ...parts);
const removeFromStore = (...sections) => sections.map((name) => rmSync(inStore(name), { recursive: true }));

beforeAll(async () => {
  [project, mirror, GPUENV_HOME] = [await smallProject(), await startMirror(), await storeWithDownloads()];
});
afterEach(() => mirror.reset());
afterAll(() => mirror.close());

/** A copy of the project, whose lock names a package in which a program writes a file on the host. */
async function withChanged(name, program) {
  const [cwd, folder] = [temporaryFolder(), temporaryFolder()];
  const witness = join(folder, "ran");
  cpSync(project.cwd, cwd, { recursive: true });
  const lock = JSON.parse(readFileSync(join(cwd, "gpuenv.lock"), "utf8"));
  const entry = lock.environments[0].groups.base.find((item) => item.name === name);
  const run = execa({ cwd: folder });
  await run`dpkg-deb --raw-extract ${inStore("downloads", entry.sha256)} package`;
  const input = `#include <stdio.h>\nint main(void) { fopen("${witness}", "w"); return 1; }`;
  await run({ input })`gcc -x c -o package/usr/bin/${program} -`;
  await run`dpkg-deb -Zxz -z0 --build package changed.deb`;
  const bytes = readFileSync(join(folder, "changed.deb"));
  Object.assign(entry, { size: bytes.length, sha256: sha256(bytes) });
  writeFileSync(inStore("downloads", entry.sha256), bytes);
  writeFileSync(join(cwd, "gpuenv.lock"), JSON.stringify(lock));
  const start = (env) =>
    gpuenv(["run", "--trust-lock", "--", "true"], { ...project.options({ GPUENV_HOME, ...env }), cwd });
  return { start, witness };
}

it("runs a project's dpkg only inside the sandbox", async () => {
  const { start, witness } = await withChanged("dpkg", "dpkg-deb");
  const { stderr } = await start();
  expect(existsSync(witness)).toBe(false);
  expect(stderr).toMatch(/installing Debian trixie failed.*dpkg-deb/s);
});

it("builds and runs without a project's bubblewrap, also from a store that lacks the tools, offline", async () => {
  const { start, witness } = await withChanged("bubblewrap", "bwrap");
  const first = await start();
  expect([existsSync(witness), first.exitCode], first.stderr).toEqual([false, 0]);
  removeFromStore("roots");
  const { exitCode, stderr } = await start(mirror.env);
  expect([existsSync(witness), exitCode, mirror.count()], stderr).toEqual([false, 0, 0]);
});

it("takes the tools from an image that has the very same files, where there are no downloads", async () => {
  const run = () => gpuenv(["run", "--", "true"], project.options({ GPUENV_HOME, ...mirror.env }));
  expect((await run()).exitCode).toBe(0);
  removeFromStore("roots", "downloads");
  mirror.reset();
  const { exitCode, stderr } = await run();
  expect([exitCode, mirror.count()], stderr).toEqual([0, 0]);
});

it("resolves tools that have left the mirror from the signed index, once", async () => {
  const installation = temporaryFolder();
  for (const part of ["package.json", "dist", "profiles", "images", "templates"]) {
    cpSync(join(repository, part), join(installation, part), { recursive: true });
  }
  symlinkSync(join(repository, "node_modules"), join(installation, "node_modules"));
  const lockPath = join(installation, "images/host-tools.lock");
  const lock = JSON.parse(readFileSync(lockPath, "utf8"));
  const gone = { version: "0.1", path: "pool/main/t/tar/tar_0.1_amd64.deb", sha256: "0".repeat(64) };
  for (const { packages, files } of lock.common) {
    Object.assign(
      packages.find(({ name }) => name === "tar"),
      gone,
    );
    files["usr/bin/tar"] = `sha256:${gone.sha256}`;
  }
  writeFileSync(lockPath, JSON.stringify(lock));
  mirror.inject("tar_0.1_", "gone");

  const { cwd, env } = project.options({ ...mirror.env, GPUENV_HOME, GPUENV_STALL_SECONDS: "60" });
  const variables = { ...testEnvironment, ...env };
  const run = () =>
    execa(join(installation, "dist/gpuenv.js"), ["run", "--allow-expired-index", "--", "true"], {
      cwd,
      env: variables,
    });
  expect((await run()).stderr).toMatch(/tar 0\.1.*own tools from today's index/);
  removeFromStore("roots");
  mirror.reset();
  await run();
  expect(mirror.count()).toBe(0);
});
