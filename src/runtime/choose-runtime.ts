import { Failure } from "../base/errors.ts";
import type { RuntimeChoice } from "../catalog/names.ts";
import type { EngineChoice } from "./engine/find-engine.ts";
import type { Runtime, RuntimeServices } from "./runtime.ts";
import { enablingNamespaces, SandboxForbidden } from "./sandbox/bubblewrap.ts";
import { SandboxRuntime } from "./sandbox/sandbox-runtime.ts";

/** Nothing is probed or loaded until a command is run. */
export function chooseRuntime(choice: RuntimeChoice, services: RuntimeServices): Runtime {
  const { scope } = services.store;
  const sandbox = new SandboxRuntime(services.store);
  let name: Runtime["name"] = choice === "auto" ? "sandbox" : choice;
  let engine: Promise<Runtime> | undefined;
  const connect = async (wanted: EngineChoice, forbidden?: SandboxForbidden): Promise<Runtime> => {
    const { connectEngine } = await import("./engine/engine-runtime.ts");
    const found = await connectEngine(wanted, services).catch((error: unknown) => {
      throw forbidden && error instanceof Failure ? noRuntime(forbidden, error) : error;
    });
    if (forbidden) services.reporter.note(`this host forbids the sandbox's user namespaces: using ${found.name}`);
    name = found.name;
    return found;
  };
  const use = async <T>(work: (runtime: Runtime) => Promise<T>): Promise<T> => {
    if (choice === "sandbox") return work(sandbox);
    if (choice === "auto" && !engine) {
      try {
        return await work(sandbox);
      } catch (error) {
        if (!(error instanceof SandboxForbidden)) throw error;
        engine ??= connect(choice, error);
      }
    }
    engine ??= connect(choice);
    return work(await engine);
  };
  return {
    get name() {
      return name;
    },
    start: (request, streams) => scope.track(use((runtime) => runtime.start(request, streams))),
    startBuildStep: (step, log) => scope.track(use((runtime) => runtime.startBuildStep(step, log))),
  };
}

function noRuntime(forbidden: SandboxForbidden, noEngine: Failure): Failure {
  return new Failure("no-runtime", `${forbidden.message}, and ${noEngine.message}`, {
    hint: `${enablingNamespaces}; or ${noEngine.hint}`,
  });
}
