import { Failure } from "../base/errors.ts";
import type { RuntimeChoice } from "../catalog/names.ts";
import type { EngineChoice } from "./engine/find-engine.ts";
import { LocalRuntime } from "./local/local-runtime.ts";
import type { Runtime, RuntimeServices } from "./runtime.ts";
import { bubblewrap } from "./sandbox/bubblewrap.ts";
import { enablingNamespaces, SandboxForbidden } from "./sandbox/forbidden.ts";

export interface ChoosingServices extends RuntimeServices {
  /** Names what would run that neither gpuenv nor the user chose, such as a project's lock. */
  strangersChoice(): Promise<string | undefined>;
}

/** Nothing is probed or loaded until it is asked to prepare or to start something. */
export function chooseRuntime(choice: RuntimeChoice, services: ChoosingServices): Runtime {
  const { scope } = services.store;
  const sandbox = new LocalRuntime(bubblewrap, services);
  let name: Runtime["name"] = choice === "auto" ? "sandbox" : choice;
  let other: Promise<Runtime> | undefined;
  const use = async <T>(work: (runtime: Runtime) => Promise<T>): Promise<T> => {
    if (choice === "sandbox") return work(sandbox);
    if (choice === "auto" && !other) {
      try {
        return await work(sandbox);
      } catch (error) {
        if (!(error instanceof SandboxForbidden)) throw error;
        other ??= fallBack(error, services);
      }
    }
    other ??= choice === "proot" ? openProot(services) : openEngine(choice, services);
    const runtime = await other;
    name = runtime.name;
    return work(runtime);
  };
  let prepared: Promise<void> | undefined;
  return {
    get name() {
      return name;
    },
    prepare: () => {
      prepared ??= scope.track(use((runtime) => runtime.prepare()));
      return prepared;
    },
    start: (request, streams) => scope.track(use((runtime) => runtime.start(request, streams))),
    startBuildStep: (step, log) => scope.track(use((runtime) => runtime.startBuildStep(step, log))),
  };
}

async function openEngine(choice: EngineChoice, services: RuntimeServices): Promise<Runtime> {
  return (await import("./engine/engine-runtime.ts")).connectEngine(choice, services);
}

async function openProot(services: RuntimeServices): Promise<Runtime> {
  return new LocalRuntime((await import("./proot/proot.ts")).proot, services);
}

/** An engine, or else proot. That confines nothing, so it never runs a stranger's choice unasked. */
async function fallBack(forbidden: SandboxForbidden, services: ChoosingServices): Promise<Runtime> {
  const announce = (using: string): void =>
    services.reporter.note(`this host forbids the sandbox's user namespaces: using ${using}`);
  const engine = await openEngine("auto", services).catch(keepFailure);
  if (!(engine instanceof Failure)) {
    announce(engine.name);
    return engine;
  }

  const proot = await openProot(services);
  const noProot = await proot.prepare().catch(keepFailure);
  const strangers = await services.strangersChoice();
  if (!noProot && !strangers) {
    announce("proot, which confines nothing");
    return proot;
  }
  const last = noProot?.message ?? `proot would run what ${strangers} chose with all your rights`;
  const hints = [
    !noProot && `if you trust ${strangers}, add --runtime proot`,
    // An engine that is there and closed to the user is the nearest to working.
    engine.hint?.startsWith("get access") && engine.hint,
    enablingNamespaces(),
    engine.hint,
  ];
  throw new Failure("no-runtime", `${forbidden.message}, ${engine.message}, and ${last}`, {
    hint: [...new Set(hints.filter(Boolean))].join("; or "),
  });
}

function keepFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  throw error;
}
