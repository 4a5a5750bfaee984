import { randomInt } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { behavesOnADesktop } from "../runtime/desktop-behaviour.ts";
import { gpuenvOn, withoutUserNamespaces } from "../runtime/other-hosts.ts";
import {
  behavesLikeEveryRuntime,
  patience,
  processesRunning,
  runner,
  script,
  started,
} from "../runtime/run-behaviour.ts";
import { gpuenv, repository, temporaryFolder } from "../support/gpuenv.ts";
import { startMirror } from "../support/mirror.ts";

const target = () => ({ flags: ["--runtime", "proot"], env: {} });
const run = runner(target);

beforeAll(async () => {
  // In the sandbox: building under proot has its own test.
  await gpuenv(["build", "--gpu", "rx580"], { reject: true });
  const { exitCode, stderr } = await run(["--", "true"]);
  expect(exitCode, stderr).toBe(0);
});

describe("under proot", () => {
  behavesLikeEveryRuntime(run, { readOnlyComplaint: /warning: proot cannot keep .*data.* read-only/ });
  behavesOnADesktop(target);

  it("refuses writes to the image and to a read-only volume", async () => {
    const volume = temporaryFolder();
    const { stderr } = await run(["--volume", `${volume}:/data:ro`, ...script("touch /usr/new /data/new /tmp/new")]);
    expect(stderr.match(/[/\w]+(?=.: Permission denied)/g)).toEqual(["/usr/new", "/data/new"]);
  });

  it("lets no call with a path that it cannot translate through to the host", async () => {
    const fchmodat2 = 'syscall(452, -100, my $path = "/nowhere", 0, 0); print $!';
    expect((await run(["--", "perl", "-e", fchmodat2])).stdout).toBe("Function not implemented");
  });

  it("takes every process with it when it is killed", async () => {
    const seconds = String(randomInt(1e6, 1e7));
    const running = run(script(`setsid sleep ${seconds} & echo ready; sleep ${seconds}`));
    await started(running);
    await expect.poll(() => processesRunning("sleep", seconds), patience).toHaveLength(2);
    running.kill("SIGKILL");
    await expect.poll(() => processesRunning("sleep", seconds), patience).toEqual([]);
  });
});

describe("a project, where only proot is left", () => {
  const shipped = readFileSync(join(repository, "images/locks/rusticl.lock"), "utf8");
  const project = (settings, lock) => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, "gpuenv.yaml"), `gpu: rx580\nstack: rusticl\n${settings}`);
    if (lock) writeFileSync(join(cwd, "gpuenv.lock"), lock);
    return cwd;
  };
  const touchIn = (cwd, flags, env) =>
    gpuenvOn(withoutUserNamespaces, ["run", ...flags, "--", "touch", "ran"], { cwd, env: { PATH: cwd, ...env } });

  it("runs if its lock chooses only what gpuenv's own does", async () => {
    const cwd = project("", shipped);
    const { stderr } = await touchIn(cwd, []);
    expect(existsSync(join(cwd, "ran")), stderr).toBe(true);
    expect(stderr).toContain("using proot, which confines nothing");
  });

  it("has its task run only once the user has chosen proot", async () => {
    const cwd = project("tasks: { mark: touch ran }");
    const task = (...flags) => gpuenvOn(withoutUserNamespaces, ["task", "mark", ...flags], { cwd, env: { PATH: cwd } });
    expect((await task()).stderr).toContain("if you trust this project's gpuenv.yaml, add --runtime proot");
    expect(existsSync(join(cwd, "ran"))).toBe(false);
    await task("--runtime", "proot");
    expect(existsSync(join(cwd, "ran"))).toBe(true);
  });

  it.each([
    ["gpuenv.lock", "", shipped.replace(/(clinfo.*"sha256": ")\w+/, `$1${"0".repeat(64)}`)],
    ["gpuenv.yaml", "package: [hello]"],
    ["gpuenv.yaml", "package: [hello]\nruntime: proot"],
    ["gpuenv.yaml", "env: { LD_PRELOAD: ./mine.so }"],
    ["gpuenv.yaml", "pip: [six]"],
  ])("is refused before any download if its %s chooses more: %j", async (file, settings, lock) => {
    const mirror = await startMirror();
    const env = { ...mirror.env, GPUENV_HOME: temporaryFolder() };
    const { stderr, exitCode } = await touchIn(project(settings, lock), ["--trust-lock"], env);
    await mirror.close();
    expect(stderr).toContain(`hint:  if you trust this project's ${file}, add --runtime proot`);
    expect([exitCode, mirror.count()]).toEqual([1, 0]);
  });
});
