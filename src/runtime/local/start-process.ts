import { spawn } from "node:child_process";
import { constants } from "node:fs";
import { Readable, Writable } from "node:stream";
import { type Failure, messageOf } from "../../base/errors.ts";
import type { Scope } from "../../base/scope.ts";
import { statusAfter } from "../../base/signals.ts";
import { perlSignals } from "../command-file.ts";
import { toolCommand } from "../host-tools.ts";
import type { Running, Streams } from "../runtime.ts";
import { logLimit, TextTail } from "../text-tail.ts";
import { StartGate, waitAtGate } from "./start-gate.ts";

/** A host tool's command line, which ends in Perl that runs `passGate` inside the root. */
export interface Launcher {
  command: string[];
  env?: Record<string, string>;
  /** Perl that runs on the host first. It takes its own arguments from the start of `command`. */
  setUp?: string;
  /** What the tool can read from `extraFds`. */
  extraInputs?: (string | Buffer | undefined)[];
}

export interface Launch extends Launcher {
  /** The folder of the common host tools. */
  tools: string;
  streams: Streams;
  /** Stay in the caller's session, which job control and /dev/tty need. */
  keepTerminal?: boolean;
}

export interface ProcessIds {
  /** The tool's. */
  outer: number;
  /** The command's, as it sees it. */
  inner: number;
}

export const [gateFd, stderrFd] = [3, 4];
export const extraFds = [5, 6] as const;

// The tools pass no signal on, and would die of the Ctrl-C that a command wants to handle. So they ignore signals,
// and the command gets them back. Their standard error is ours alone, which keeps their complaints from the command's.
const shield = (setUp = ""): string =>
  `$SIG{$_} = "IGNORE" for ${perlSignals}; ${setUp}; exec { $ARGV[0] } @ARGV; die "$ARGV[0]: $!\\n"`;
// Node.js makes a pipe non-blocking, and undoes that only for the first three streams of what it starts.
export const passGate = `${waitAtGate(gateFd)}
  open(my $errors, ">&=", ${stderrFd}); open(STDERR, ">&", $errors); close $errors;
  fcntl(STDERR, 4, fcntl(STDERR, 3, 0) & ~${constants.O_NONBLOCK});`;

/** How long a tool that is being killed may take to get to the gate, and then to go. */
const patienceMs = 2000;

/** Settles when the command has started. */
export async function startProcess(
  { tools, command, env = {}, setUp, extraInputs = [], streams, keepTerminal }: Launch,
  { killSignal, explain }: { killSignal: NodeJS.Signals; explain(complaint: string, tools: string): Failure },
  scope: Scope,
): Promise<Omit<Running, "signal"> & { ids: ProcessIds }> {
  scope.signal.throwIfAborted();
  const [program, ...args] = toolCommand("perl");
  const own = streams === "inherit" ? undefined : streams;
  const [input, output, errors] = own ? ([own.stdin ? "pipe" : "ignore", "pipe", "pipe"] as const) : [0, 1, 2];
  const child = spawn(program, [...args, "-e", shield(setUp), "--", ...command], {
    cwd: tools,
    env,
    detached: !keepTerminal,
    stdio: [input, output, "pipe", "pipe", errors, ...extraInputs.map((content) => (content ? "pipe" : "ignore"))],
  });
  const readable = (fd: number): Readable | undefined => {
    const stream = child.stdio.at(fd);
    return stream instanceof Readable ? stream : undefined;
  };
  const complaints = new TextTail(logLimit);
  readable(2)?.pipe(complaints);
  if (own) readable(1)?.pipe(own.stdout, { end: false });
  if (own) readable(stderrFd)?.pipe(own.stderr, { end: false });
  const gate = new StartGate(child.stdio.at(gateFd));
  for (const [index, fd] of extraFds.entries()) {
    const stream = child.stdio.at(fd);
    if (stream instanceof Writable) stream.on("error", () => {}).end(extraInputs[index]);
  }

  const timers: NodeJS.Timeout[] = [];
  const ended = new Promise<number>((resolve, reject) => {
    const fail = (complaint: string): void => reject(scope.signal.reason ?? explain(complaint, tools));
    child.on("error", (error) => fail(messageOf(error)));
    child.on("close", (status, endedBy) => {
      const signal = child.killed ? "SIGKILL" : endedBy;
      if (gate.isOpen) resolve(signal ? statusAfter(signal) : Number(status));
      else fail(complaints.text().trim() || `it ended with ${signal ?? `status ${status}`}`);
    });
  }).finally(() => timers.forEach(clearTimeout));
  // A process that is stuck in a hung card's driver outlives SIGKILL, and holds its pipes open.
  const abandon = (): void => {
    child.kill("SIGKILL");
    for (const stream of child.stdio) stream?.destroy();
  };
  const kill = (): void => {
    gate.shut();
    if (gate.isOpen) child.kill(killSignal);
    timers.push(setTimeout(abandon, patienceMs).unref());
  };
  scope.own({ ended, kill });
  const inner = await Promise.race([gate.opened, ended.then(() => gate.opened)]);
  // Not before, since another runtime may have to take the input over.
  if (child.stdin) own?.stdin?.pipe(child.stdin.on("error", () => {}));
  return { ids: { outer: Number(child.pid), inner }, ended, kill };
}
