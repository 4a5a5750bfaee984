import { Failure } from "../base/errors.ts";
import type { Runtime, RuntimeChoice, RuntimeServices } from "./runtime.ts";
import { enablingNamespaces, SandboxForbidden } from "./sandbox/bubblewrap.ts";
import { SandboxRuntime } from "./sandbox/sandbox-runtime.ts";

/** Nothing is probed or loaded until a command is run. */
export function chooseRuntime(choice: RuntimeChoice, services: RuntimeServices): Runtime {
  const sandbox = new SandboxRuntime(services.store);
  if (choice === "sandbox") return sandbox;

  let name: Runtime["name"] = choice === "auto" ? "sandbox" : choice;
  let engine: Promise<Runtime> | undefined;
  const connect = async (forbidden?: SandboxForbidden): Promise<Runtime> => {
    const { connectEngine } = await import("./engine/engine-runtime.ts");
    const found = await connectEngine(choice, services).catch((error: unknown) => {
      throw forbidden && error instanceof Failure ? noRuntime(forbidden, error) : error;
    });
    if (forbidden) services.reporter.note(`this host forbids the sandbox's user namespaces: using ${found.name}`);
    name = found.name;
    return found;
  };
  const use = async <T>(work: (runtime: Runtime) => Promise<T>): Promise<T> => {
    if (choice === "auto" && !engine) {
      try {
        return await work(sandbox);
      } catch (error) {
        if (!(error instanceof SandboxForbidden)) throw error;
        engine ??= connect(error);
      }
    }
    engine ??= connect();
    return work(await engine);
  };
  return {
    get name() {
      return name;
    },
    runAttached: (request) => use((runtime) => runtime.runAttached(request)),
    runCaptured: (request, timeoutMs) => use((runtime) => runtime.runCaptured(request, timeoutMs)),
    runBuildStep: (step) => use((runtime) => runtime.runBuildStep(step)),
  };
}

function noRuntime(forbidden: SandboxForbidden, noEngine: Failure): Failure {
  return new Failure("no-runtime", `${forbidden.message}, and ${noEngine.message}`, {
    hint: `${enablingNamespaces}; or ${noEngine.hint}`,
  });
}
