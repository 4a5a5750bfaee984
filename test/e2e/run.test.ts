import { randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { beforeAll, describe, expect, it } from "vitest";
import {
  behavesLikeEveryRuntime,
  patience,
  processesRunning,
  runner,
  script,
  started,
} from "../runtime/run-behaviour.ts";
import { gpuenv, temporaryFolder } from "../support/gpuenv.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

const run = runner();

describe("run, in the sandbox", () => {
  beforeAll(async () => {
    const { exitCode, stderr } = await run(["--", "true"]);
    expect(exitCode, stderr).toBe(0);
  });

  behavesLikeEveryRuntime(run);

  it("warns and goes on with no card, and loads no stand-in", async () => {
    const { stdout, stderr, exitCode } = await run(["clinfo", "-l"]);
    expect(stderr).toMatch(/this host has no Radeon RX 580.*--on cpu/);
    expect(stdout).toContain("rusticl");
    expect(stdout).not.toContain("Device");
    expect(exitCode).toBe(0);
  });

  it("says that a simulated card's results are not real, and keeps the host's card out", async () => {
    const env = { GPUENV_SYSROOT: fakeHost({ cards: [cards.rx580] }) };
    const { stdout, stderr } = await run(["--on", "simulated", ...script("clinfo -l; ls /dev/kfd")], { env });
    expect(stdout).toContain("Radeon RX 580");
    expect(stderr).toContain("results are not real");
    expect(stderr).toMatch(/kfd.*No such file/);
  });

  it("starts although the card's nodes are unreadable or missing", async () => {
    const GPUENV_SYSROOT = fakeHost({ cards: [{ ...cards.rx580, renderMode: 0 }], kfdMode: null });
    expect((await run(script("ls /dev/dri"), { env: { GPUENV_SYSROOT } })).stdout).toBe("renderD128");
  });

  it("keeps the image read-only", async () => {
    const { stderr } = await run(script("touch /new /usr/new /etc/new /tmp/new"));
    expect(stderr.match(/[/\w]+(?=.: Read-only)/g)).toEqual(["/new", "/usr/new", "/etc/new"]);
  });

  it("keeps one home across cards, apart from the real home that is the current folder", async () => {
    const [HOME, name] = [temporaryFolder(), randomUUID()];
    await run(script(`echo kept > ~/${name}`), { cwd: HOME, env: { HOME } });
    expect(readdirSync(HOME)).toEqual([]);
    expect((await run(["--gpu", "vega56", ...script(`cat ~/${name}`)])).stdout).toBe("kept");
    expect((await run(script(`cat ~/${name} && rm ~/${name}`))).stdout).toBe("kept");
  });

  it("takes every process with it when it is killed", async () => {
    const seconds = String(randomInt(1e6, 1e7));
    const running = run(script(`setsid sleep ${seconds} & echo ready; sleep ${seconds}`));
    await started(running);
    await expect.poll(() => processesRunning("sleep", seconds), patience).toHaveLength(2);
    running.kill("SIGKILL");
    await expect.poll(() => processesRunning("sleep", seconds), patience).toEqual([]);
  });

  it("tells its own failure from the command's", async () => {
    const own = await run(["--volume", ".:/sys/nowhere", "--", "true"]);
    expect(own.stderr).toMatch(/error: the sandbox did not start: .*\/sys\/nowhere/);
    const commands = await run(script("echo 'bwrap: No permissions to create new namespace' >&2; exit 1"));
    expect(commands.stderr).not.toContain("error:");
    expect([own.exitCode, commands.exitCode]).toEqual([1, 1]);
  });

  it("points to the doctor after a failure on the card, and only then", async () => {
    const env = { GPUENV_SYSROOT: fakeHost({ cards: [cards.rx580] }) };
    expect((await run(["--", "false"], { env })).stderr).toMatch(/^hint: .*gpuenv doctor[^\n]*$/);
    expect((await run(["--on", "cpu", "--", "false"], { env })).stderr).toBe("");
    expect((await run(["--", "false"])).stderr).not.toContain("doctor");
  });

  it.each([
    ['rmdir "$PWD"; "$@" -- true', /error: the current folder has been deleted\nhint:/],
    [String.raw`"$@" --volume $'\xe9' -- true`, /error: the argument . is not UTF-8\nhint:/],
  ])("refuses clearly: %s", async (line, message) => {
    const { stderr, exitCode } = await run.inShell(line);
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(2);
  });

  it("removes the mount points of a gpuenv that was killed", async () => {
    const cwd = temporaryFolder();
    const running = run(["--volume", `.:${cwd}/a/b`, ...script("echo ready; exec sleep 600")], { cwd });
    await started(running);
    running.kill("SIGKILL");
    await running;
    await run(["--", "true"]);
    expect(readdirSync(cwd)).toEqual([]);
  });

  it("hands signals and bytes on under ulimit -v, where it starts itself again", async () => {
    const line = String.raw`ulimit -v 8000000; "$@" -- sh -c 'printf %s "$0" | od -An -tx1; exec sleep 600' $'\xe9' >log &
      while kill -0 $! && [ ! -s log ]; do sleep 0.1; done; kill $!; wait $!; echo $? $(cat log)`;
    expect((await run.inShell(line)).stdout).toBe("143 e9");
  });

  it("names a port that is taken", async () => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { stderr, exitCode } = await run(["--port", String(server.address().port), "--", "true"]);
    server.close();
    expect(stderr).toContain("is in use");
    expect(exitCode).toBe(1);
  });

  it.each([
    [[], /no command/],
    [["--on", "hardware", "--", "true"], /this host has no Radeon RX 580/],
    [["--stack", "clover", "--on", "cpu", "--", "true"], /clover stack has no CPU driver/],
    [["--volume", "missing:/data", "--", "true"], /missing does not exist/],
    [["--gui", "--", "true"], /needs a display/],
  ])("refuses %j", async (args, message) => {
    const { stderr, exitCode } = await run(args, { env: { DISPLAY: "", WAYLAND_DISPLAY: "" } });
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(2);
  });

  it("runs a shell on piped input", async () => {
    const { stdout, exitCode } = await gpuenv(["shell", "--gpu", "rx580"], { input: "echo $RUSTICL_ENABLE; exit 3" });
    expect([stdout, exitCode]).toEqual(["radeonsi", 3]);
  });
});
