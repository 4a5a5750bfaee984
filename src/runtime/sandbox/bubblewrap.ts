import { spawn } from "node:child_process";
import { Readable, Writable } from "node:stream";
import { Failure, messageOf } from "../../errors.ts";
import { rootProgram } from "../root-program.ts";
import { passedOnSignals, statusAfter } from "../signals.ts";
import { logLimit, TextTail } from "../text-tail.ts";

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

const [optionsFd, statusFd, stderrFd, filterFd] = [3, 4, 5, 6];

// Bubblewrap passes no signal on, and would die of the Ctrl-C that a command wants to handle. So it ignores signals,
// and the command gets them back. Its standard error is ours alone, which keeps its complaints apart from the command's.
const shield = [...rootProgram("env"), `--ignore-signal=${passedOnSignals}`];
const handOver = `exec 2>&${stderrFd} ${stderrFd}>&-; exec /usr/bin/env --default-signal -- "$@"`;

/** What starting a command takes from the root's /usr/bin. */
export const ownPrograms: string[] = ["env", "bwrap", "dash"];

export function startBubblewrap({ root, options, command, streams, keepTerminal, filter }: Launch): Bubblewrap {
  const [program = "", ...args] = [
    ...shield,
    ...rootProgram("bwrap"),
    ...["--die-with-parent", "--json-status-fd", String(statusFd), "--args", String(optionsFd)],
    ...(filter ? ["--seccomp", String(filterFd)] : []),
    ...["--", "/bin/sh", "-c", handOver, "sh", ...command],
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
  const reports = new TextTail(logLimit);
  readable(2)?.pipe(complaints);
  readable(statusFd)?.pipe(reports);
  // The options hold the command's variables, which other users could read on a command line.
  send(optionsFd, `${options.join("\0")}\0`);
  if (filter) send(filterFd, filter);

  const ended = new Promise<number>((resolve, reject) => {
    child.on("error", (error) => reject(sandboxFailure(messageOf(error), root)));
    child.on("close", (status, signal) => {
      if (signal) resolve(statusAfter(signal));
      // Bubblewrap reports an exit code only for a command that it has started.
      else if (status !== null && reports.text().includes('"exit-code"')) resolve(status);
      else reject(sandboxFailure(complaints.text().trim() || `bubblewrap ended with status ${status}`, root));
    });
  });
  return { pid: child.pid, stdout: readable(1), stderr: readable(stderrFd), ended, kill: () => child.kill("SIGKILL") };
}

function sandboxFailure(complaint: string, root: string): Failure {
  if (forbiddenComplaint.test(complaint)) return new SandboxForbidden(complaint.split(/[\n,.]/)[0] ?? complaint);
  return new Failure("sandbox-failed", `the sandbox did not start: ${complaint}`, {
    hint: complaint.startsWith("bwrap:")
      ? "check the paths that are mounted, or try --runtime docker or --runtime podman"
      : `${root} must be whole and on a file system that may run programs (not noexec); GPUENV_HOME moves the store`,
  });
}
