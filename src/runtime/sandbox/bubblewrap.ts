import { spawn } from "node:child_process";
import { Readable, Writable } from "node:stream";
import { Failure, messageOf } from "../../base/errors.ts";
import { rootProgram } from "../root-program.ts";
import { passedOnSignals, statusAfter } from "../signals.ts";
import { logLimit, TextTail } from "../text-tail.ts";
import { StartGate, waitAtGate } from "./start-gate.ts";

export interface Launch {
  /** Supplies bubblewrap itself. */
  root: string;
  options: string[];
  command: string[];
  /** The caller's own, or no input, a pipe for errors, and a pipe or an open file for output. */
  streams: "inherit" | { output: "pipe" | number };
  /** Stay in the caller's session, which job control and /dev/tty need. */
  keepTerminal?: boolean;
  /** A seccomp program for the command. */
  filter?: Buffer;
}

export interface Bubblewrap {
  pid: number | undefined;
  stdout: Readable | undefined;
  stderr: Readable | undefined;
  /** The command's status. It rejects where the sandbox itself fails. */
  ended: Promise<number>;
  hasStarted(): boolean;
  kill(): void;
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
const shield = [...rootProgram("env"), `--ignore-signal=${passedOnSignals}`];
const unshield = ["/usr/bin/env", "--default-signal"];
const handOver = `${waitAtGate(gateFd)}; exec 2>&${stderrFd} ${stderrFd}>&-; exec /usr/bin/env -- "$@"`;

/** How long a sandbox that is not to start may take to get to the gate. */
const setUpLimitMs = 2000;

/** What starting a command takes from the root's /usr/bin. */
export const ownPrograms: string[] = ["env", "bwrap", "dash"];

export function startBubblewrap({ root, options, command, streams, keepTerminal, filter }: Launch): Bubblewrap {
  const [program = "", ...args] = [
    ...shield,
    ...rootProgram("bwrap"),
    ...["--die-with-parent", "--args", String(optionsFd)],
    ...(filter ? ["--seccomp", String(filterFd)] : []),
    ...["--", ...unshield, "/bin/sh", "-c", handOver, "sh", ...command],
  ];
  const [input, output, errors] = streams === "inherit" ? [0, 1, 2] : (["ignore", streams.output, "pipe"] as const);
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
  const gate = new StartGate(child.stdio.at(gateFd));
  // The options hold the command's variables, which other users could read on a command line.
  send(optionsFd, `${options.join("\0")}\0`);
  if (filter) send(filterFd, filter);

  let wasKilled = false;
  const kill = (): void => {
    wasKilled = true;
    gate.shut();
    if (gate.isOpen) child.kill("SIGKILL");
    else setTimeout(() => child.kill("SIGKILL"), setUpLimitMs).unref();
  };
  const ended = new Promise<number>((resolve, reject) => {
    child.on("error", (error) => reject(sandboxFailure(messageOf(error), root)));
    child.on("close", (status, signal) => {
      if (signal) resolve(statusAfter(signal));
      else if (status !== null && gate.isOpen) resolve(status);
      else if (wasKilled) resolve(statusAfter("SIGKILL"));
      else reject(sandboxFailure(complaints.text().trim() || `bubblewrap ended with status ${status}`, root));
    });
  });
  return {
    pid: child.pid,
    stdout: readable(1),
    stderr: readable(stderrFd),
    ended,
    hasStarted: () => gate.isOpen,
    kill,
  };
}

function sandboxFailure(complaint: string, root: string): Failure {
  if (forbiddenComplaint.test(complaint)) return new SandboxForbidden(complaint.split(/[\n,.]/)[0] ?? complaint);
  return new Failure("sandbox-failed", `the sandbox did not start: ${complaint}`, {
    hint: complaint.startsWith("bwrap:")
      ? "check the paths that are mounted, or try --runtime docker or --runtime podman"
      : `${root} must be whole and on a file system that may run programs (not noexec); GPUENV_HOME moves the store`,
  });
}
