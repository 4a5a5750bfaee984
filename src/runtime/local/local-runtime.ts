import type { Writable } from "node:stream";
import { messageOf } from "../../base/errors.ts";
import { rootFolder } from "../../oci/root-folder.ts";
import { buildCommand } from "../build-command.ts";
import type { BuildStep, Running, RunRequest, Runtime, RuntimeServices, Streams } from "../runtime.ts";
import { type Isolation, type Shortcut, shortcuts } from "./isolation.ts";
import { launch, scrutinyFor, startInRoot } from "./start-in-root.ts";
import type { Launcher } from "./start-process.ts";

/** Runs commands as gpuenv's own descendants, in an image that is unpacked in the store. */
export class LocalRuntime implements Runtime {
  readonly name: Isolation["name"];

  constructor(
    private readonly isolation: Isolation,
    private readonly services: RuntimeServices,
  ) {
    this.name = isolation.name;
  }

  async prepare(): Promise<void> {
    const refusal = (await import("../host-probe.ts")).refusalOf(this.isolation.needs, this.services.store);
    if (refusal) throw this.isolation.forbidden(refusal);
  }

  async start(request: RunRequest, streams: Streams): Promise<Running> {
    const { services } = this;
    const root = await rootFolder(services.store, request.image, scrutinyFor(request));
    const tools = await services.tools.folder("common", root);
    return startInRoot(this.isolation, { root, request, streams }, { services, tools });
  }

  async startBuildStep(step: BuildStep, log: Writable): Promise<Running> {
    const { services } = this;
    const tools = await services.tools.folder("common");
    const streams = { stdout: step.output, stderr: log };
    const attempt = async (refused: Shortcut[]): Promise<Running> => {
      const launcher = await this.isolation.forBuild(step, buildCommand(step), { services, tools, refused });
      return launch(this.isolation, { ...launcher, tools, streams }, services.store.scope).catch((error: unknown) => {
        const shortcut = shortcuts.find((name) => !refused.includes(name) && isToBlame[name](error, launcher));
        return shortcut ? attempt([...refused, shortcut]) : Promise.reject(error);
      });
    };
    return attempt([]);
  }
}

const isToBlame: Record<Shortcut, (error: unknown, launcher: Launcher) => boolean> = {
  seccomp: (error) => /seccomp/i.test(messageOf(error)),
  // Its namespaces may also be what keeps bubblewrap from making its own.
  overlay: (_, { setUp }) => /overlay/.test(setUp ?? ""),
};
