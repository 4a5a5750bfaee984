import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { execa } from "execa";
import { expect, it, onTestFinished } from "vitest";
import { shellWord } from "../../src/base/wording.ts";
import { command, temporaryFolder, testEnvironment } from "../support/gpuenv.ts";
import { patience, runner, script } from "./run-behaviour.ts";

/** A real terminal, 91 by 33, in which a script runs `text`. */
async function terminal(text, env) {
  const cwd = temporaryFolder();
  const tmux = (...args) =>
    execa("tmux", ["-f", "/dev/null", "-S", join(cwd, "tmux"), ...args], { cwd, env: { ...testEnvironment, ...env } });
  await tmux("new-session", "-d", "-x", "91", "-y", "33", "sh", "-c", `${text}; sleep 600`);
  onTestFinished(() => tmux("kill-server"));
  return {
    cwd,
    tmux,
    type: (...keys) => tmux("send-keys", ...keys),
    shows: (pattern) => expect.poll(async () => (await tmux("capture-pane", "-p")).stdout, patience).toMatch(pattern),
  };
}

/** What every runtime must do with a terminal and an X server. */
export function behavesOnADesktop(target) {
  const line = (name) =>
    [process.execPath, command, name, "--gpu", "rx580", "--on", "cpu", ...target().flags].map(shellWord).join(" ");

  it("gives a shell the terminal, with its size, Ctrl-C and job control, and takes it back", async () => {
    const text = `${line("run")} -- stty size; ${line("shell")}; echo "status $?"; read word; echo "read $word"`;
    const { tmux, type, shows } = await terminal(text, target().env);
    await shows(/^33 91\n\(gpuenv gfx803-rusticl cpu\)/);
    await tmux("resize-window", "-x", "120", "-y", "40");
    await type("until stty size | grep 120; do sleep 0.1; done; sh -c 'echo asleep; exec sleep 600'", "Enter");
    await shows(/^40 120\nasleep/m);
    await type("C-z");
    await shows(/Stopped/);
    await type("kill -9 %1; sh -c 'echo again; exec sleep 600'", "Enter");
    await shows(/^again/m);
    await type("C-c");
    await shows(/\^C[\s\S]*\(gpuenv /);
    await type('echo "sleep gave $?"; exit 5', "Enter");
    await shows(/sleep gave 130[\s\S]*status 5/);
    await type("back", "Enter");
    await shows(/^back\nread back/m);
  });

  it("delivers Ctrl-C once, to a command that survives it", async () => {
    const counter = '$| = 1; $SIG{INT} = sub { $n++ }; print "ready\\n"; sleep 1 until $n; sleep 1; print "got $n\\n"';
    const text = `trap : INT; ${line("run")} -- perl -e '${counter}'; echo "status $?"`;
    const { type, shows } = await terminal(text, target().env);
    await shows(/ready/);
    await type("C-c");
    await shows(/got 1\nstatus 0/);
  });

  it("gives the user's shell the terminal at Ctrl-Z, and goes on after fg", async () => {
    const { type, shows } = await terminal("PS1='host> ' bash --norc", target().env);
    await type(`${line("run")} -- sh -c 'echo "is"waiting; read word; echo "got $word"'`, "Enter");
    await shows(/iswaiting/);
    await type("C-z");
    await shows(/Stopped[\s\S]*host>/);
    await type("fg", "Enter");
    await shows(/host> fg\n.+/);
    await type("on", "Enter");
    await shows(/got on\nhost>/);
  });

  it("outlives its terminal under nohup", async () => {
    const { cwd, tmux, type } = await terminal("exec bash --norc", target().env);
    const log = () => readFileSync(join(cwd, "nohup.out"), "utf8");
    await type(`nohup ${line("run")} -- sh -c 'echo ready; until [ -e go ]; do sleep 0.1; done; echo done' &`, "Enter");
    await expect.poll(log, patience).toContain("ready");
    await tmux("new-window", "sleep 600");
    await tmux("kill-window", "-t", ":0");
    await setTimeout(1000);
    writeFileSync(join(cwd, "go"), "");
    await expect.poll(log, patience).toContain("done");
  });

  it("opens an X11 display with --gui, by its cookie", async () => {
    const XAUTHORITY = join(temporaryFolder(), "authority");
    const cookie = randomBytes(16).toString("hex");
    const allow = (display) => execa("xauth", ["-f", XAUTHORITY, "add", display, ".", cookie]);
    // The server takes any entry's cookie; a client only its own display's.
    await allow(":999");
    const args = ["-displayfd", "1", "-auth", XAUTHORITY, "-screen", "0", "321x123x24", "-noreset"];
    const server = execa("Xvfb", args, { reject: false });
    onTestFinished(async () => {
      server.kill();
      await server;
    });
    const DISPLAY = `:${String(await once(server.stdout, "data")).trim()}`;
    const ask = (...flags) =>
      runner(target)([...flags, "--package", "xdotool", ...script("ls /tmp/.X11-unix; xdotool getdisplaygeometry")], {
        env: { DISPLAY, XAUTHORITY },
      });

    expect((await ask("--gui")).stderr).toContain("Authorization required");
    await allow(DISPLAY);
    const { stdout, stderr } = await ask("--gui");
    expect(stdout, stderr).toBe(`X${DISPLAY.slice(1)}\n321 123`);
    expect((await ask()).stderr).toContain("Can't open display");
  });
}
