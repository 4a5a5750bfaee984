import { closeSync, openSync } from "node:fs";
import { basename } from "node:path";
import { isatty } from "node:tty";
import { messageOf } from "../../base/errors.ts";
import { rootFolder, type Scrutiny } from "../../oci/root-folder.ts";
import type { Store } from "../../store/store.ts";
import { buildCommand } from "../build-command.ts";
import { currentCaller } from "../caller.ts";
import type { BuildStep, CapturedRun, RunRequest, Runtime } from "../runtime.ts";
import { forwardingSignals, statusAfter } from "../signals.ts";
import { surroundingsOf } from "../surroundings.ts";
import { captureLimit, logLimit, TextTail } from "../text-tail.ts";
import { type Launch, ownPrograms, startBubblewrap } from "./bubblewrap.ts";
import { noSyncFilter } from "./no-sync-filter.ts";
import { buildOptions, runOptions } from "./sandbox-options.ts";
import { signalCommand } from "./signal-command.ts";
import { isInForeground, reclaimTerminal } from "./terminal-sharing.ts";

/** Runs commands under the image's own bubblewrap: no daemon, no root, nothing to install. */
export class SandboxRuntime implements Runtime {
  readonly name = "sandbox";
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  async runAttached(request: RunRequest): Promise<number> {
    const launch = await this.launchFor(request, { programs: [...ownPrograms, basename(request.command[0] ?? "")] });
    const keepTerminal = [0, 1, 2].some(isatty);
    const sandbox = startBubblewrap({ ...launch, streams: "inherit", keepTerminal });
    let stoppedEarlyBy: NodeJS.Signals | undefined;
    const status = await forwardingSignals(sandbox.ended, (signal) => {
      const isKey = signal === "SIGINT" || signal === "SIGQUIT";
      if (sandbox.hasStarted()) {
        // The terminal has sent it to the command as well.
        if (isKey && keepTerminal && isInForeground()) return;
        if (sandbox.pid && signalCommand(sandbox.pid, signal, isKey && !keepTerminal)) return;
      }
      stoppedEarlyBy = signal;
      sandbox.kill();
    });
    if (keepTerminal) reclaimTerminal(launch.root);
    return stoppedEarlyBy ? statusAfter(stoppedEarlyBy) : status;
  }

  async runCaptured(request: RunRequest, timeoutMs: number): Promise<CapturedRun> {
    const sandbox = startBubblewrap({ ...(await this.launchFor(request, "all files")), streams: { output: "pipe" } });
    const [stdout, stderr] = [new TextTail(captureLimit), new TextTail(captureLimit)];
    sandbox.stdout?.pipe(stdout);
    sandbox.stderr?.pipe(stderr);
    let timedOut = false;
    let timer: NodeJS.Timeout | undefined;
    const abandoned = new Promise<number>((resolve) => {
      timer = setTimeout(() => {
        timedOut = true;
        sandbox.kill();
        // A process that is stuck in a hung card's driver outlives SIGKILL, and holds its pipes open.
        timer = setTimeout(() => resolve(statusAfter("SIGKILL")), 2000);
      }, timeoutMs);
    });
    const status = await Promise.race([sandbox.ended, abandoned]).finally(() => clearTimeout(timer));
    return { status, stdout: stdout.text(), stderr: stderr.text(), timedOut };
  }

  runBuildStep(step: BuildStep): Promise<{ status: number; log: string }> {
    const run = async (filter?: Buffer): Promise<{ status: number; log: string }> => {
      const output = openSync(step.output, "w");
      const launch = { root: step.root, options: buildOptions(step), command: buildCommand(step) };
      const sandbox = startBubblewrap({ ...launch, streams: { output }, filter });
      closeSync(output);
      const log = new TextTail(logLimit);
      sandbox.stderr?.pipe(log);
      return { status: await sandbox.ended, log: log.text() };
    };
    // The filter only saves time, so a kernel that refuses it goes without. Nothing has run by then.
    return run(noSyncFilter()).catch((error: unknown) =>
      /seccomp/i.test(messageOf(error)) ? run() : Promise.reject(error),
    );
  }

  private async launchFor(request: RunRequest, scrutiny: Scrutiny): Promise<Omit<Launch, "streams">> {
    const root = await rootFolder(this.store, request.image, scrutiny);
    const caller = currentCaller();
    const around = surroundingsOf(request, caller, this.store);
    return { root, options: runOptions(root, request, around, caller), command: request.command };
  }
}
