import { spawn } from "node:child_process";
import { Readable, Writable } from "node:stream";
import { Failure, messageOf } from "../../base/errors.ts";
import type { Scope } from "../../base/scope.ts";
import { passedOnSignals, statusAfter } from "../../base/signals.ts";
import { rootProgram } from "../root-program.ts";
import type { Running, Streams } from "../runtime.ts";
import { logLimit, TextTail } from "../text-tail.ts";
import { StartGate, waitAtGate } from "./start-gate.ts";

export interface Launch {
  /** Supplies bubblewrap itself. */
  root: string;
  options: string[];
  command: string[];
  /** `stdout` may also be an open file. */
  streams: Streams | { stdin?: never; stdout: number; stderr: Writable };
  /** Stay in the caller's session, which job control and /dev/tty need. */
  keepTerminal?: boolean;
  /** A seccomp program for the command. */
  filter?: Buffer;
}

/** The host does not let this user make the sandbox. Nothing has run. */
export class SandboxForbidden extends Failure {
  constructor(complaint: string) {
    super("sandbox-forbidden", `this host forbids the user namespaces that the sandbox needs (${complaint})`, {
      hint: `${enablingNamespaces}; or use --runtime docker or --runtime podman`,
    });
  }
}

export const enablingNamespaces =
  "allow them with sudo sysctl -w user.max_user_namespaces=15000 (on Debian and Arch kernels also " +
  "kernel.unprivileged_userns_clone=1; for the AppArmor rule of Ubuntu 24.04 and later, " +
  "kernel.apparmor_restrict_unprivileged_userns=0)";

const forbiddenComplaint =
  /new namespace|namespace failed|user namespace|[ug]id map|setgroups|RTM_NEW|mount proc|make \/ slave|pivot_root/;

const [optionsFd, gateFd, stderrFd, filterFd] = [3, 4, 5, 6];

// Bubblewrap passes no signal on, and would die of the Ctrl-C that a command wants to handle. So it ignores signals,
// and the command gets them back. Its standard error is ours alone, which keeps its complaints apart from the command's.
const shield = [...rootProgram("env"), `--ignore-signal=${passedOnSignals.join(",")}`];
const unshield = ["/usr/bin/env", "--default-signal"];
const handOver = `${waitAtGate(gateFd)}; exec 2>&${stderrFd} ${stderrFd}>&-; exec /usr/bin/env -- "$@"`;

/** How long a sandbox that is being killed may take to get to the gate, and then to go. */
const patienceMs = 2000;

/** What starting a command takes from the root's /usr/bin. */
export const ownPrograms: string[] = ["env", "bwrap", "dash"];

/** Settles when the command has started. `pid` is bubblewrap's. */
export async function startBubblewrap(
  launch: Launch,
  scope: Scope,
): Promise<Omit<Running, "signal"> & { pid: number }> {
  const { root, options, command, streams, keepTerminal, filter } = launch;
  scope.signal.throwIfAborted();
  const [program = "", ...args] = [
    ...shield,
    ...rootProgram("bwrap"),
    ...["--die-with-parent", "--args", String(optionsFd)],
    ...(filter ? ["--seccomp", String(filterFd)] : []),
    ...["--", ...unshield, "/bin/sh", "-c", handOver, "sh", ...command],
  ];
  const own = streams === "inherit" ? undefined : streams;
  const file = typeof own?.stdout === "number" ? own.stdout : "pipe";
  const [input, output, errors] = own ? ([own.stdin ? "pipe" : "ignore", file, "pipe"] as const) : [0, 1, 2];
  const child = spawn(program, args, {
    cwd: root,
    env: {},
    detached: !keepTerminal,
    stdio: [input, output, "pipe", "pipe", "pipe", errors, filter ? "pipe" : "ignore"],
  });
  const readable = (fd: number): Readable | undefined => {
    const stream = child.stdio.at(fd);
    return stream instanceof Readable ? stream : undefined;
  };
  const send = (fd: number, content: string | Buffer): void => {
    const stream = child.stdio.at(fd);
    if (stream instanceof Writable) stream.on("error", () => {}).end(content);
  };
  const complaints = new TextTail(logLimit);
  readable(2)?.pipe(complaints);
  if (own && typeof own.stdout !== "number") readable(1)?.pipe(own.stdout, { end: false });
  if (own) readable(stderrFd)?.pipe(own.stderr, { end: false });
  const gate = new StartGate(child.stdio.at(gateFd));
  // The options hold the command's variables, which other users could read on a command line.
  send(optionsFd, `${options.join("\0")}\0`);
  if (filter) send(filterFd, filter);

  const timers: NodeJS.Timeout[] = [];
  const ended = new Promise<number>((resolve, reject) => {
    const fail = (complaint: string): void => reject(scope.signal.reason ?? sandboxFailure(complaint, root));
    child.on("error", (error) => fail(messageOf(error)));
    child.on("close", (status, signal) => {
      if (gate.isOpen) resolve(signal ? statusAfter(signal) : Number(status));
      else fail(complaints.text().trim() || `bubblewrap ended with ${signal ?? `status ${status}`}`);
    });
  }).finally(() => timers.forEach(clearTimeout));
  // A process that is stuck in a hung card's driver outlives SIGKILL, and holds its pipes open.
  const abandon = (): void => {
    child.kill("SIGKILL");
    for (const stream of child.stdio) stream?.destroy();
  };
  const kill = (): void => {
    gate.shut();
    if (gate.isOpen) child.kill("SIGKILL");
    timers.push(setTimeout(abandon, patienceMs).unref());
  };
  scope.own({ ended, kill });
  await Promise.race([gate.opened, ended]);
  // Not before, since another runtime may have to take the input over.
  if (child.stdin) own?.stdin?.pipe(child.stdin.on("error", () => {}));
  return { pid: Number(child.pid), ended, kill };
}

function sandboxFailure(complaint: string, root: string): Failure {
  if (forbiddenComplaint.test(complaint)) return new SandboxForbidden(complaint.split(/[\n,.]/)[0] ?? complaint);
  return new Failure("sandbox-failed", `the sandbox did not start: ${complaint}`, {
    hint: complaint.startsWith("bwrap:")
      ? "check the paths that are mounted, or try --runtime docker or --runtime podman"
      : `${root} must be whole and on a file system that may run programs (not noexec); GPUENV_HOME moves the store`,
  });
}
