import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, Refusal, systemCode } from "../../base/errors.ts";
import type { Scope } from "../../base/scope.ts";
import { sendSignal, statusAfter } from "../../base/signals.ts";
import { LogSieve } from "../../host/log-sieve.ts";

export interface ProgramRequest {
  command: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Takes the place of standard input. */
  input?: string | Uint8Array;
  /** Ends the program as Ctrl-C would. What it has printed so far still counts. */
  interrupt?: AbortSignal;
  onOutput?: (text: string) => void;
}

export interface RanProgram {
  program: string;
  /** Standard output and error together. */
  output: string;
  status: number;
  signal?: NodeJS.Signals;
  interrupted: boolean;
}

/** For a program to end after an interruption, and for its pipes to drain once it has. */
const graceMs = 2000;

/** Runs the user's words on the host, as they are and with no shell. Nothing that they start outlives the call. */
export async function runProgram(request: ProgramRequest, scope: Scope): Promise<RanProgram> {
  const { command, cwd, env, input, interrupt, onOutput } = request;
  const [program = "", ...words] = command;
  scope.signal.throwIfAborted();
  let child: ChildProcess;
  try {
    // In a group of its own, so that one signal reaches its children too.
    child = spawn(program, words, {
      cwd,
      env,
      detached: true,
      stdio: [input === undefined ? "inherit" : "pipe", "pipe", "pipe"],
    });
    await once(child, "spawn");
  } catch (cause) {
    throw cannotRun(program, cause);
  }
  const kill = (): void => signalGroup(child, "SIGKILL");
  const { ended } = scope.own({ ended: once(child, "exit"), kill });
  // A program need not read its input.
  child.stdin?.on("error", () => {}).end(input);

  let timer: NodeJS.Timeout | undefined;
  const stop = (): void => {
    signalGroup(child, "SIGINT");
    timer = setTimeout(kill, graceMs);
  };
  if (interrupt?.aborted) stop();
  interrupt?.addEventListener("abort", stop);

  const sieve = new LogSieve();
  const streams = [child.stdout, child.stderr].flatMap((stream) => stream?.setEncoding("utf8") ?? []);
  const read = Promise.allSettled(streams.map((stream) => sieve.read(shown(stream, onOutput))));
  await ended;
  interrupt?.removeEventListener("abort", stop);
  clearTimeout(timer);
  kill();
  // A daemon that has left the group may hold the pipes for ever.
  await Promise.race([read, sleep(graceMs, undefined, { ref: false })]);
  for (const stream of streams) stream.destroy();
  await read;
  scope.signal.throwIfAborted();

  const signal = child.signalCode ?? undefined;
  const status = signal ? statusAfter(signal) : (child.exitCode ?? 0);
  return { program, output: sieve.text(), status, signal, interrupted: interrupt?.aborted ?? false };
}

async function* shown(pieces: AsyncIterable<string>, onOutput?: (text: string) => void): AsyncGenerator<string> {
  for await (const piece of pieces) {
    onOutput?.(piece);
    yield piece;
  }
}

function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid) sendSignal(-pid, signal);
}

function cannotRun(program: string, cause: unknown): Refusal {
  const problem = { ENOENT: "there is no such program", EACCES: "it is not executable" }[systemCode(cause) ?? ""];
  const hint = /[\s=|]/.test(program)
    ? "no shell reads the command; for variables and pipes, use: gpuenv doctor -- sh -c 'COMMAND'"
    : "give the program's path, or run gpuenv doctor alone to check this host";
  return new Refusal("cannot-run", `cannot run ${JSON.stringify(program)}: ${problem ?? messageOf(cause)}`, {
    hint,
    cause,
  });
}
