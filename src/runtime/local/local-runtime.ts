import { basename } from "node:path";
import type { Writable } from "node:stream";
import { isatty } from "node:tty";
import { messageOf } from "../../base/errors.ts";
import { statusAfter } from "../../base/signals.ts";
import { rootFolder } from "../../oci/root-folder.ts";
import { buildCommand } from "../build-command.ts";
import { currentCaller } from "../caller.ts";
import { isInForeground } from "../process-groups.ts";
import type { BuildStep, Running, RunRequest, Runtime, RuntimeServices, Streams } from "../runtime.ts";
import { surroundingsOf } from "../surroundings.ts";
import { type Isolation, type Shortcut, shortcuts } from "./isolation.ts";
import { type Launch, type Launcher, startProcess } from "./start-process.ts";
import { reclaimTerminal } from "./terminal-sharing.ts";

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
    const programs = ["perl", basename(request.command[0] ?? "")];
    const root = await rootFolder(services.store, request.image, request.startQuickly ? { programs } : "all files");
    const tools = await services.tools.folder("common", root);
    const caller = currentCaller();
    const around = surroundingsOf(request, caller, services.store);
    const keepTerminal = streams === "inherit" && [0, 1, 2].some(isatty);
    const launcher = await this.isolation.forRun({ root, request, around, caller, keepTerminal }, { services, tools });
    return this.launch({ ...launcher, tools, streams, keepTerminal });
  }

  async startBuildStep(step: BuildStep, log: Writable): Promise<Running> {
    const { services } = this;
    const tools = await services.tools.folder("common");
    const streams = { stdout: step.output, stderr: log };
    const attempt = async (refused: Shortcut[]): Promise<Running> => {
      const launcher = await this.isolation.forBuild(step, buildCommand(step), { services, tools, refused });
      return this.launch({ ...launcher, tools, streams }).catch((error: unknown) => {
        const shortcut = shortcuts.find((name) => !refused.includes(name) && isToBlame[name](error, launcher));
        return shortcut ? attempt([...refused, shortcut]) : Promise.reject(error);
      });
    };
    return attempt([]);
  }

  private async launch(launch: Launch): Promise<Running> {
    const { tools, keepTerminal } = launch;
    const { ids, ended, kill } = await startProcess(launch, this.isolation, this.services.store.scope);
    let hasEnded = false;
    let undelivered: NodeJS.Signals | undefined;
    const signal = (name: NodeJS.Signals): void => {
      // Its number may be another process's by now.
      if (hasEnded) return;
      const isKey = name === "SIGINT" || name === "SIGQUIT";
      // The terminal has sent it to the command as well.
      if (isKey && keepTerminal && isInForeground()) return;
      const command = this.isolation.findCommand(ids);
      if (command) return void send(isKey && !keepTerminal ? -command.group : command.pid, name);
      undelivered = name;
      kill();
    };
    const finish = (status: number): number => {
      hasEnded = true;
      if (keepTerminal) reclaimTerminal(tools);
      return undelivered ? statusAfter(undelivered) : status;
    };
    return { ended: ended.then(finish), signal, kill };
  }
}

const isToBlame: Record<Shortcut, (error: unknown, launcher: Launcher) => boolean> = {
  seccomp: (error) => /seccomp/i.test(messageOf(error)),
  // Its namespaces may also be what keeps bubblewrap from making its own.
  overlay: (_, { setUp }) => /overlay/.test(setUp ?? ""),
};

function send(target: number, signal: NodeJS.Signals): void {
  try {
    process.kill(target, signal);
  } catch {
    // It has just ended.
  }
}
