import { createWriteStream } from "node:fs";
import { finished } from "node:stream/promises";
import { isatty } from "node:tty";
import type Docker from "dockerode";
import { processGroups } from "../process-groups.ts";
import type { BuildStep, CapturedRun, RunRequest, Runtime, RuntimeServices } from "../runtime.ts";
import { forwardingSignals } from "../signals.ts";
import { captureLimit, logLimit, TextTail } from "../text-tail.ts";
import { buildSpec, runSpec, type Streams } from "./container-spec.ts";
import { type Engine, type EngineName, explainEngineError } from "./engine.ts";
import { ensureLoaded, importRoot } from "./engine-images.ts";
import { type EngineChoice, findEngine } from "./find-engine.ts";
import { sweep, withTemporary } from "./leftovers.ts";
import { type Running, runContainer, type Supervision } from "./run-container.ts";

export async function connectEngine(choice: EngineChoice, services: RuntimeServices): Promise<Runtime> {
  const engine = await findEngine(choice, services);
  await sweep(engine);
  return new EngineRuntime(engine, services);
}

class EngineRuntime implements Runtime {
  readonly name: EngineName;
  private readonly engine: Engine;
  private readonly services: RuntimeServices;

  constructor(engine: Engine, services: RuntimeServices) {
    this.name = engine.name;
    this.engine = engine;
    this.services = services;
  }

  runAttached(request: RunRequest): Promise<number> {
    const { stdin, stdout, stderr } = process;
    // A job in the background would be stopped for reading the terminal, even if its command never reads.
    const { own, foreground } = processGroups();
    const input = !isatty(0) || foreground <= 0 || foreground === own;
    // A container's terminal merges the two outputs, so it is used only where they go to one anyway.
    const terminal = input && [0, 1, 2].every(isatty) ? { rows: stdout.rows, columns: stdout.columns } : undefined;
    const watch = (running: Running): Promise<number> =>
      forwardingSignals(terminal ? lendTerminal(running) : running.ended, (signal) => {
        onceStarted(running, (container) => container.kill({ signal }));
      });
    return this.run(request, { input, terminal }, { stdin: input ? stdin : undefined, stdout, stderr, watch });
  }

  async runCaptured(request: RunRequest, timeoutMs: number): Promise<CapturedRun> {
    const [stdout, stderr] = [new TextTail(captureLimit), new TextTail(captureLimit)];
    let timedOut = false;
    const watch = (running: Running): Promise<number> => {
      const timer = setTimeout(() => {
        timedOut = true;
        onceStarted(running, (container) => container.kill());
      }, timeoutMs);
      return running.ended.finally(() => clearTimeout(timer));
    };
    const status = await this.run(request, { input: false }, { stdout, stderr, watch });
    return { status, stdout: stdout.text(), stderr: stderr.text(), timedOut };
  }

  async runBuildStep(step: BuildStep): Promise<{ status: number; log: string }> {
    const log = new TextTail(logLimit);
    const output = createWriteStream(step.output, { highWaterMark: 1 << 22 });
    const written = finished(output);
    written.catch(() => {});
    const status = await this.explained(() =>
      withTemporary(this.engine, "images", async (image) => {
        await importRoot(this.engine, step.root, image);
        return runContainer(this.engine, buildSpec(image, step), { stdout: output, stderr: log });
      }),
    );
    output.end();
    await written;
    // The engine may have finished a killed gpuenv's image only after the first sweep.
    await sweep(this.engine);
    return { status, log: log.text() };
  }

  private run(request: RunRequest, streams: Streams, supervision: Supervision): Promise<number> {
    const { store, reporter } = this.services;
    return this.explained(async () => {
      const image = await ensureLoaded(this.engine, request.image, reporter);
      return runContainer(this.engine, runSpec(this.engine, store, image, request, streams), supervision);
    });
  }

  private explained<T>(work: () => Promise<T>): Promise<T> {
    return work().catch((error: unknown) => Promise.reject(explainEngineError(this.engine, error)));
  }
}

/** For a request that does not matter if the container has ended meanwhile. */
function onceStarted(
  { container, started }: Running,
  request: (container: Docker.Container) => Promise<unknown>,
): void {
  started.then(() => request(container)).catch(() => {});
}

/** Hands each key, Ctrl-C too, and each change of size to the container's terminal. */
async function lendTerminal(running: Running): Promise<number> {
  const { stdin, stdout } = process;
  const resize = (): void =>
    onceStarted(running, (container) => container.resize({ h: stdout.rows, w: stdout.columns }));
  stdin.setRawMode(true);
  stdout.on("resize", resize);
  resize();
  try {
    return await running.ended;
  } finally {
    stdout.off("resize", resize);
    stdin.setRawMode(false);
  }
}
