import { addAbortListener } from "node:events";
import { Refusal } from "../base/errors.ts";
import { Scope } from "../base/scope.ts";
import { Context } from "./context.ts";
import { explainError } from "./explain-error.ts";
import { type MethodName, type Options, parseOptions } from "./options.ts";
import { absoluteFolder } from "./platform.ts";
import { type Progress, reporterFor } from "./progress.ts";
import type { EditResult, OutdatedResult } from "./project-results.ts";
import type { RunRecorder } from "./repeats/record-run.ts";
import type * as results from "./results.ts";
import { readSettings } from "./settings.ts";

export { GpuenvError } from "../base/errors.ts";
export type { Level } from "../catalog/levels.ts";
export type { Check } from "../verify/report.ts";
export type * from "./project-results.ts";
export type * from "./results.ts";
export type { Options, Progress };

export interface OpenOptions {
  /** Where a project is looked for, and relative paths begin. Default: the current folder. */
  cwd?: string;
  /** Takes the place of `process.env`. */
  env?: NodeJS.ProcessEnv;
  onProgress?(event: Progress): void;
  /** @internal For the command line, which alone may watch `fs`. */
  recorder?: RunRecorder;
}

type UseCase<Name extends MethodName, Result> = (context: Context, options: Options<Name>) => Promise<Result>;
type Given<Name extends MethodName> = Options<Name> & { signal?: AbortSignal };
type Method<Name extends MethodName, Result> =
  object extends Options<Name> ? (options?: Given<Name>) => Promise<Result> : (options: Given<Name>) => Promise<Result>;

/** Each command as a method, which takes its flags in camelCase and returns what `--json` prints. */
export interface Gpuenv extends AsyncDisposable {
  up: Method<"up", results.UpResult>;
  /** Runs a command to its end, and gives what it printed. */
  run: Method<"run", results.RunResult>;
  /** Starts a command or a task, or with neither a shell. */
  start: Method<"start", results.Started>;
  /** A shell on this process's own streams. */
  shell: Method<"shell", { status: number }>;
  /** Runs a task to its end, or with no name lists them. */
  task: {
    (options: Given<"task"> & { name: string }): Promise<results.RunResult>;
    (options?: Given<"task"> & { name?: undefined }): Promise<results.TaskList>;
    (options?: Given<"task">): Promise<results.RunResult | results.TaskList>;
  };
  export: Method<"export", results.ExportResult>;
  plan: Method<"plan", results.PlanResult>;
  build: Method<"build", results.BuildResult>;
  verify: Method<"verify", results.VerifyResult>;
  compare: Method<"compare", results.CompareResult>;
  bench: Method<"bench", results.BenchResult>;
  list: Method<"list", results.ListResult>;
  detect: Method<"detect", results.DetectResult>;
  doctor: Method<"doctor", results.DoctorResult>;
  init: Method<"init", results.InitResult>;
  add: Method<"add", EditResult>;
  remove: Method<"remove", EditResult>;
  lock: Method<"lock", results.LockResult>;
  outdated: Method<"outdated", OutdatedResult>;
  generate: Method<"generate", results.GenerateResult>;
  publish: Method<"publish", results.PublishResult>;
  prune: Method<"prune", results.PruneResult>;
  config: Method<"config", results.ConfigResult>;
  completion: Method<"completion", results.CompletionResult>;
  /** Stops all that still runs, as an abort does, and waits until nothing of it is left. */
  close(): Promise<void>;
}

export async function open(options: OpenOptions = {}): Promise<Gpuenv> {
  // Taken apart here, since the declared signature must not name what is internal.
  const { cwd = ".", env = process.env, onProgress = () => {}, recorder } = options;
  const settings = readSettings({ ...env }, absoluteFolder(cwd));
  const calls = new Scope();

  /** Every call has a scope of its own, which has closed by the time that the call settles. */
  async function perform<T>(work: (context: Context) => Promise<T>, signal?: AbortSignal): Promise<T> {
    if (calls.signal.aborted) throw new Refusal("closed", "this gpuenv has been closed", { hint: "open another" });
    signal?.throwIfAborted();
    const scope = new Scope();
    const stops = signal ? [signal, calls.signal] : [calls.signal];
    const stopped = new Promise<never>((_, reject) => {
      for (const stop of stops) {
        const listener = addAbortListener(stop, () => reject(stop.reason));
        scope.defer(() => listener[Symbol.dispose]());
      }
    });
    try {
      const context = new Context(settings, scope, reporterFor(onProgress, scope.signal), recorder);
      return await Promise.race([stopped, scope.track(work(context))]);
    } catch (error) {
      throw stops.find(({ aborted }) => aborted)?.reason ?? explainError(error, settings);
    } finally {
      await scope.close();
    }
  }

  // A use case is loaded when it is first called, which keeps short commands quick.
  const method =
    <Name extends MethodName, Result>(name: Name, load: () => Promise<UseCase<Name, Result>>) =>
    ({ signal, ...given }: { signal?: AbortSignal } = {}): Promise<Result> =>
      calls.track(perform(async (context) => (await load())(context, parseOptions(name, given)), signal));

  const start: Gpuenv["start"] = ({ signal, ...given } = {}) =>
    new Promise((onStarted, onFailed) => {
      const work = async (context: Context): Promise<number> =>
        (await import("./run.ts")).start(context, parseOptions("start", given), { wait: () => status, onStarted });
      const status: Promise<number> = calls.track(perform(work, signal));
      status.catch(onFailed);
    });

  return {
    up: method("up", async () => (await import("./up.ts")).up),
    run: method("run", async () => (await import("./run.ts")).run),
    start,
    shell: method("shell", async () => (await import("./run.ts")).shell),
    task: method("task", async () => (await import("./run.ts")).task) as Gpuenv["task"],
    export: method("export", async () => (await import("./export.ts")).exportProgram),
    plan: method("plan", async () => (await import("./plan.ts")).plan),
    build: method("build", async () => (await import("./build.ts")).build),
    verify: method("verify", async () => (await import("./verify.ts")).verify),
    compare: method("compare", async () => (await import("./compare.ts")).compare),
    bench: method("bench", async () => (await import("./bench.ts")).bench),
    list: method("list", async () => (await import("./list.ts")).list),
    detect: method("detect", async () => (await import("./detect.ts")).detect),
    doctor: method("doctor", async () => (await import("./doctor.ts")).doctor),
    init: method("init", async () => (await import("./init.ts")).init),
    add: method("add", async () => (await import("./add.ts")).add),
    remove: method("remove", async () => (await import("./remove.ts")).remove),
    lock: method("lock", async () => (await import("./lock.ts")).lock),
    outdated: method("outdated", async () => (await import("./outdated.ts")).outdated),
    generate: method("generate", async () => (await import("./generate.ts")).generate),
    publish: method("publish", async () => (await import("./publish.ts")).publish),
    prune: method("prune", async () => (await import("./prune.ts")).prune),
    config: method("config", async () => (await import("./config.ts")).config),
    completion: method("completion", async () => (await import("./completion.ts")).completion),
    close: () => calls.close(),
    [Symbol.asyncDispose]: () => calls.close(),
  };
}
