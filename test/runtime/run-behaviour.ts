import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { freePort } from "../support/free-port.ts";
import { command, gpuenv, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { cards, fakeHost } from "../support/sysroot.ts";

export const patience = { timeout: 30_000, interval: 100 };

/** Runs `gpuenv run` on the rusticl image. `target` gives the runtime's flags and variables. */
export function runner(target = () => ({ flags: [], env: {} })) {
  const words = () => ["run", "--gpu", "rx580", "--stack", "rusticl", ...target().flags];
  const run = (args, options = {}) =>
    gpuenv([...words(), ...args], { ...options, env: { ...target().env, ...options.env } });
  /** A line of Bash, in which "$@" is the command up to its last flag. */
  run.inShell = (line, cwd = temporaryFolder()) =>
    execa("bash", ["-c", line, "bash", process.execPath, command, ...words()], {
      cwd,
      reject: false,
      stdin: "ignore",
      env: { ...testEnvironment, ...target().env },
    });
  return run;
}

export const script = (text) => ["--", "bash", "-c", text];

/** Waits for a run's first output. */
export async function started(running) {
  await Promise.race([once(running.stdout, "data"), running.then(({ stderr }) => expect.fail(stderr))]);
}

/** The processes on this machine whose command line is exactly this. */
export function processesRunning(...command) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8") === `${command.join("\0")}\0`;
    } catch {
      return false;
    }
  });
}

/** A command that answers HTTP requests on loopback. */
const webServer = (port) => [
  ...["--", "perl", "-MIO::Socket::INET", "-e"],
  `$| = 1; $server = IO::Socket::INET->new(LocalAddr => "127.0.0.1:${port}", Listen => 5) or die $!; print "ready";
   while ($client = $server->accept) {
     while (<$client>) { last if /^\\r/ }
     print $client "HTTP/1.0 200 OK\\r\\n\\r\\ninside"; close $client
   }`,
];

/** What must be the same in every runtime. */
export function behavesLikeEveryRuntime(run, { readOnlyComplaint = /touch.*usr\/src.*Read-only/ } = {}) {
  it("brings the host's time zone and certificates, the user's dotfiles, and the pointer to gpuenv add", async () => {
    const HOME = temporaryFolder();
    writeFileSync(join(HOME, ".rc"), "dotfile\n");
    writeFileSync(join(HOME, "config.yaml"), "dotfiles: [.rc]");
    const env = { HOME, GPUENV_CONFIG: join(HOME, "config.yaml"), TZ: "JST-9" };
    const lines = 'date +%z; cat ~/.rc; head -1 "$SSL_CERT_FILE"; apt remove nonesuch';
    const { stdout, stderr } = await run(script(lines), { env });
    expect(stdout, stderr).toMatch(/^\+0900\ndotfile\n-----BEGIN CERTIFICATE/);
    expect(stderr).toContain("run gpuenv remove nonesuch");
  });

  it("lists the CPU device with --on cpu", async () => {
    const { stdout, stderr, exitCode } = await run(["--on", "cpu", "--", "clinfo", "-l"]);
    expect(stdout, stderr).toMatch(/Device #0: llvmpipe/);
    expect(exitCode).toBe(0);
  });

  it("passes binary input, both outputs and the status through", async () => {
    const input = Buffer.from(Array.from({ length: 3_000_000 }, (_, index) => (index * 7) % 256));
    const result = await run(["--on", "cpu", ...script("cat; echo complaint >&2; exit 42")], {
      input,
      encoding: "buffer",
      stripFinalNewline: false,
    });
    expect(Buffer.from(result.stderr).toString()).toBe("complaint\n");
    expect(input.equals(result.stdout)).toBe(true);
    expect(result.exitCode).toBe(42);
  });

  it.each([
    [127, ["--", "no-such-program"]],
    [126, ["--", "/etc/passwd"]],
    [139, script("kill -SEGV $$")],
  ])("gives status %i as a shell would", async (status, command) => {
    expect((await run(command)).exitCode).toBe(status);
  });

  it("runs a program with = in its name, with 20,000 arguments", async () => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, "lr=0.1.sh"), '#!/bin/sh\necho $# "[$1]" "$2"', { mode: 0o755 });
    const { stdout, stderr } = await run(["--", "./lr=0.1.sh", "", ...Array(19_999).fill("a=b")], { cwd });
    expect(stdout, stderr).toBe("20000 [] a=b");
  });

  it("passes bytes that are not UTF-8, in arguments and variables", async () => {
    const line = String.raw`B=$'\xfd' "$@" --env A=$'\xfe' --env B -- sh -c 'printf %s "$0$1$A$B" | od -An -tx1' $'\xe9\xc3\xa9' $'\xef\xbf\xbd'`;
    const { stdout, stderr } = await run.inShell(line);
    expect(stdout.trim(), stderr).toBe("e9 c3 a9 ef bf bd fe fd");
  });

  it("outlives a hang-up under nohup, whose input cannot be read", async () => {
    const line = `nohup "$@" -- sh -c 'cat; echo ready; until [ -e go ]; do sleep 0.1; done; echo done' 0>/dev/null >log &
      while kill -0 $! && ! grep -q ready log; do sleep 0.1; done; kill -HUP $!; sleep 0.5; touch go; wait $!; echo $?; cat log`;
    const { stdout, stderr } = await run.inShell(line);
    expect(stdout, stderr).toBe("0\nready\ndone");
  });

  it("leaves no stub of a mount in the home or the current folder, once the last run that needs it is over", async () => {
    const [cwd, name] = [temporaryFolder(), `.${randomUUID()}`];
    writeFileSync(join(cwd, "file"), "text\n");
    const volumes = [`/home/gpuenv/${name}/file`, join(cwd, "alias")].flatMap((path) => ["--volume", `file:${path}`]);
    const slower = run([...volumes, ...script(`echo ready; read; cat ~/${name}/file alias`)], { cwd, stdin: "pipe" });
    await started(slower);
    expect((await run([...volumes, "--", "cat", "alias"], { cwd })).stdout).toBe("text");
    slower.stdin.end();
    expect((await slower).stdout).toBe("ready\ntext\ntext");
    expect((await run(script("ls -A ~ ."), { cwd })).stdout).not.toMatch(new RegExp(`${name}|alias`));
  });

  it("mounts the current folder and volumes at awkward paths that the image lacks", async () => {
    const cwd = join(temporaryFolder(), "a b:c,d=é");
    mkdirSync(join(cwd, "data"), { recursive: true });
    writeFileSync(join(cwd, "data/file"), "text\n");
    const volumes = ["data:/usr/src/x y:1,2:ro", "data/file:/lib/new/file", "data:/opt/out"];
    const { stdout, stderr } = await run(
      [
        ...volumes.flatMap((volume) => ["--volume", volume]),
        ...script("pwd; cat '/usr/src/x y:1,2/file' /usr/lib/new/file; touch made /opt/out/made /usr/src/x*/file"),
      ],
      { cwd },
    );
    expect(stdout.split("\n"), stderr).toEqual([cwd, "text", "text"]);
    expect(stderr).toMatch(readOnlyComplaint);
    for (const file of ["made", "data/made"]) expect(statSync(join(cwd, file)).uid).toBe(process.getuid());
  });

  it("works from /, which it shows at /work", async () => {
    const marker = temporaryFolder();
    const { stdout, stderr } = await run(script(`pwd; ls -d .${marker}`), { cwd: "/" });
    expect(stdout, stderr).toBe(`/work\n.${marker}`);
  });

  it("gives a passwd entry, the host's name resolution and only the variables asked for", async () => {
    const { stdout } = await run(
      [
        ...["--env", "GIVEN=a=b $c", "--env", "PASSED", "--env", "UNSET"],
        ...script("getent passwd $(id -u); getent hosts localhost; cat /etc/resolv.conf; echo; env"),
      ],
      { env: { PASSED: "yes", SECRET: "no", TERM: "vt100", no_proxy: "localhost" } },
    );
    const lines = stdout.split("\n");
    expect(lines[0]).toMatch(new RegExp(`:x:${process.getuid()}:.*:/home/gpuenv:`));
    expect(lines[1]).toMatch(/^(127\.0\.0\.1|::1)\s/);
    if (existsSync("/etc/resolv.conf")) expect(stdout).toContain(readFileSync("/etc/resolv.conf", "utf8"));
    expect(lines).toEqual(
      expect.arrayContaining(["GIVEN=a=b $c", "PASSED=yes", "TERM=vt100", "no_proxy=localhost", "LANG=C.UTF-8"]),
    );
    expect(stdout).not.toMatch(/^(SECRET|UNSET|LD_PRELOAD|GPUENV_HOME|PERL_BADLANG)=/m);
  });

  it("passes the chosen card's nodes and no other's", async () => {
    const GPUENV_SYSROOT = fakeHost({ cards: [cards.intel, cards.rx580, cards.vega56] });
    const { stdout } = await run(script("ls /dev/kfd /dev/dri/*"), { env: { GPUENV_SYSROOT } });
    expect(stdout).toBe("/dev/dri/renderD129\n/dev/kfd");
  });

  it.each([
    ["SIGINT", "trap 'echo handled; exit 7' INT; echo ready; while :; do sleep 0.2; done", 7],
    ["SIGTERM", "trap 'echo handled; exit 8' TERM; echo ready; sleep 600 & wait", 8],
    ["SIGTERM", "echo ready; exec sleep 600", 143],
  ])("hands %s to the command: %s", async (signal, text, status) => {
    const running = run(script(text));
    await started(running);
    process.kill(running.pid, signal);
    const { exitCode, stdout } = await running;
    expect(exitCode).toBe(status);
    expect(stdout.includes("handled")).toBe(text.startsWith("trap"));
  });

  it("serves a port under its own number, another number and another address", async () => {
    const [inside, outside] = await Promise.all([freePort(), freePort()]);
    const ports = [`${inside}`, `${outside}:${inside}`, `127.0.0.2:${inside}`];
    const running = run([...ports.flatMap((port) => ["--port", port]), ...webServer(inside)]);
    const get = async (place) => (await fetch(`http://${place}/`)).text();
    try {
      await started(running);
      expect(await get(`127.0.0.1:${inside}`)).toBe("inside");
      expect(await get(`127.0.0.1:${outside}`)).toBe("inside");
      await expect.poll(() => get(`127.0.0.2:${inside}`), patience).toBe("inside");
      await expect(get(`127.0.0.2:${outside}`)).rejects.toThrow();
    } finally {
      running.kill();
      await running;
    }
  });

  it("passes a Wayland socket with --gui", async () => {
    const XDG_RUNTIME_DIR = temporaryFolder();
    const compositor = createServer((client) => client.end("compositor")).listen(join(XDG_RUNTIME_DIR, "wayland-1"));
    const client = 'print readline(IO::Socket::UNIX->new("$ENV{XDG_RUNTIME_DIR}/$ENV{WAYLAND_DISPLAY}"))';
    const { stdout, stderr } = await run(["--gui", "--", "perl", "-MIO::Socket::UNIX", "-e", client], {
      env: { XDG_RUNTIME_DIR, WAYLAND_DISPLAY: "wayland-1", DISPLAY: "" },
    });
    compositor.close();
    expect(stdout, stderr).toBe("compositor");
  });
}
