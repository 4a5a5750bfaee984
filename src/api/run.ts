import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { RunResult, Started, TaskList } from "./results.ts";
import { startCommand } from "./running/start-command.ts";

const graceMs = 10_000;
/** A server whose output nobody reads is held up only after this much. */
const unreadBytes = 16 * 1024 * 1024;

type Running = Options<"start"> & Pick<Options<"run">, "input">;

export async function run(context: Context, { input, ...options }: Running): Promise<RunResult> {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const [printed, complained] = [text(stdout), text(stderr)];
  const stdin = input === undefined ? undefined : Readable.from([input], { objectMode: false });
  const status = await (await startCommand(context, options, { stdin, stdout, stderr })).ended;
  for (const stream of [stdout, stderr]) stream.end();
  return { status, stdout: await printed, stderr: await complained };
}

export async function task(context: Context, { name, ...options }: Options<"task">): Promise<RunResult | TaskList> {
  if (name !== undefined || options.args?.length) return run(context, { ...options, task: name });
  const { path, tasks } = (await import("../project/tasks.ts")).withTasks(await context.project());
  return { file: path, tasks: Object.entries(tasks).map(([name, command]) => ({ name, command })) };
}

export async function shell(context: Context, options: Options<"shell">): Promise<{ status: number }> {
  return { status: await (await startCommand(context, options, "inherit")).ended };
}

/** `wait` settles when the whole call has, its clean-up too. */
type Caller = Pick<Started, "wait"> & { onStarted(started: Started): void };

/** It lasts as long as the command does. */
export async function start(context: Context, options: Options<"start">, { wait, onStarted }: Caller): Promise<number> {
  const output = (): PassThrough => new PassThrough({ highWaterMark: unreadBytes });
  const streams = { stdin: new PassThrough(), stdout: output(), stderr: output() };
  context.scope.defer(() => [streams.stdout.end(), streams.stderr.end()]);
  const given = options.stdio === "inherit" ? "inherit" : streams;
  const { ended, signal, kill, onCard } = await startCommand(context, options, given);
  const stop = async (): Promise<void> => {
    signal("SIGTERM");
    const timer = setTimeout(kill, graceMs);
    await Promise.allSettled([wait()]);
    clearTimeout(timer);
  };
  onStarted({ ...streams, onCard, wait, signal, stop });
  return ended;
}
