import { closeSync, openSync } from "node:fs";
import { basename } from "node:path";
import type { Writable } from "node:stream";
import { isatty } from "node:tty";
import { messageOf } from "../../base/errors.ts";
import { statusAfter } from "../../base/signals.ts";
import { rootFolder } from "../../oci/root-folder.ts";
import type { Store } from "../../store/store.ts";
import { buildCommand } from "../build-command.ts";
import { currentCaller } from "../caller.ts";
import type { BuildStep, Running, RunRequest, Runtime, Streams } from "../runtime.ts";
import { surroundingsOf } from "../surroundings.ts";
import { type Launch, ownPrograms, startBubblewrap } from "./bubblewrap.ts";
import { noSyncFilter } from "./no-sync-filter.ts";
import { buildOptions, runOptions } from "./sandbox-options.ts";
import { signalCommand } from "./signal-command.ts";
import { isInForeground, reclaimTerminal } from "./terminal-sharing.ts";

/** Runs commands under the image's own bubblewrap: no daemon, no root, nothing to install. */
export class SandboxRuntime implements Runtime {
  readonly name = "sandbox";

  constructor(private readonly store: Store) {}

  async start(request: RunRequest, streams: Streams): Promise<Running> {
    const programs = [...ownPrograms, basename(request.command[0] ?? "")];
    const root = await rootFolder(this.store, request.image, request.startQuickly ? { programs } : "all files");
    const caller = currentCaller();
    const options = runOptions(root, request, surroundingsOf(request, caller, this.store), caller);
    const keepTerminal = streams === "inherit" && [0, 1, 2].some(isatty);
    return this.launch({ root, options, command: request.command, streams, keepTerminal });
  }

  async startBuildStep(step: BuildStep, log: Writable): Promise<Running> {
    const streams = { stdout: openSync(step.output, "w"), stderr: log };
    const launch = { root: step.root, options: buildOptions(step), command: buildCommand(step), streams };
    // The filter only saves time, so a kernel that refuses it goes without.
    return this.launch({ ...launch, filter: noSyncFilter() })
      .catch((error: unknown) => (/seccomp/i.test(messageOf(error)) ? this.launch(launch) : Promise.reject(error)))
      .finally(() => closeSync(streams.stdout));
  }

  private async launch(launch: Launch): Promise<Running> {
    const { root, keepTerminal } = launch;
    const { pid, ended, kill } = await startBubblewrap(launch, this.store.scope);
    let hasEnded = false;
    let undelivered: NodeJS.Signals | undefined;
    const signal = (name: NodeJS.Signals): void => {
      // Its number may be another process's by now.
      if (hasEnded) return;
      const isKey = name === "SIGINT" || name === "SIGQUIT";
      // The terminal has sent it to the command as well.
      if (isKey && keepTerminal && isInForeground()) return;
      if (signalCommand(pid, name, isKey && !keepTerminal)) return;
      undelivered = name;
      kill();
    };
    const finish = (status: number): number => {
      hasEnded = true;
      if (keepTerminal) reclaimTerminal(root);
      return undelivered ? statusAfter(undelivered) : status;
    };
    return { ended: ended.then(finish), signal, kill };
  }
}
