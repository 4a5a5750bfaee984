import type { Writable } from "node:stream";
import { refusalOf } from "../host-probe.ts";
import type { BuildStep, Running, RunRequest, Runtime, RuntimeServices, Streams } from "../runtime.ts";
import { buildSpec, runSpec } from "./container-spec.ts";
import { type Engine, type EngineName, explainEngineError } from "./engine.ts";
import { ensureLoaded, importRoot } from "./engine-images.ts";
import { type EngineChoice, findEngine } from "./find-engine.ts";
import { sweep, withTemporary } from "./leftovers.ts";
import { ownStreams } from "./own-streams.ts";
import { startContainer } from "./start-container.ts";

export async function connectEngine(choice: EngineChoice, services: RuntimeServices): Promise<Runtime> {
  const engine = await findEngine(choice, services);
  await sweep(engine);
  return new EngineRuntime(engine, services);
}

class EngineRuntime implements Runtime {
  readonly name: EngineName;

  constructor(
    private readonly engine: Engine,
    private readonly services: RuntimeServices,
  ) {
    this.name = engine.name;
  }

  /** The engine has answered. What is left is that a build runs host tools from the store. */
  async prepare(): Promise<void> {
    refusalOf([], this.services.store);
  }

  start(request: RunRequest, given: Streams): Promise<Running> {
    const { engine, services } = this;
    return this.supervised(async () => {
      const image = await ensureLoaded(engine, request.image, services);
      const { terminal, ...streams } = given === "inherit" ? ownStreams() : { ...given, terminal: undefined };
      const spec = runSpec(engine, services.store, image, request, { input: streams.stdin !== undefined, terminal });
      return startContainer(engine, spec, streams, services.store.scope.signal);
    });
  }

  startBuildStep(step: BuildStep, log: Writable): Promise<Running> {
    const { engine } = this;
    const { signal } = this.services.store.scope;
    return this.supervised(async () => {
      const running = await withTemporary(engine, "images", async (image) => {
        await importRoot(engine, step.root, image, this.services);
        return startContainer(engine, buildSpec(image, step), { stdout: step.output, stderr: log }, signal);
      });
      const finish = async (status: number): Promise<number> => {
        // The engine may have finished a killed gpuenv's image only after the first sweep.
        await sweep(engine);
        return status;
      };
      return { ...running, ended: running.ended.then(finish) };
    });
  }

  private async supervised(start: () => Promise<Running>): Promise<Running> {
    const explain = (error: unknown): Promise<never> => Promise.reject(explainEngineError(this.engine, error));
    const running = await start().catch(explain);
    return this.services.store.scope.own({ ...running, ended: running.ended.catch(explain) });
  }
}
