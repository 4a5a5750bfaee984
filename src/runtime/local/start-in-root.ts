import { basename } from "node:path";
import { isatty } from "node:tty";
import type { Scope } from "../../base/scope.ts";
import { sendSignal, statusAfter } from "../../base/signals.ts";
import type { Scrutiny } from "../../oci/file-list.ts";
import { currentCaller } from "../caller.ts";
import { isInForeground } from "../process-groups.ts";
import type { Running, RunRequest, Streams } from "../runtime.ts";
import { surroundingsOf } from "../surroundings.ts";
import type { Isolation, Launching } from "./isolation.ts";
import { type Launch, startProcess } from "./start-process.ts";
import { reclaimTerminal } from "./terminal-sharing.ts";

/** How closely the image's folder is checked before this command starts. */
export function scrutinyFor({ startQuickly, command }: RunRequest): Scrutiny {
  return startQuickly ? { programs: ["perl", basename(command[0] ?? "")] } : "all files";
}

export async function startInRoot(
  isolation: Isolation,
  { root, request, streams }: { root: string; request: RunRequest; streams: Streams },
  launching: Launching,
): Promise<Running> {
  const { store } = launching.services;
  const caller = currentCaller();
  const around = surroundingsOf(request, caller, store);
  const keepTerminal = streams === "inherit" && [0, 1, 2].some(isatty);
  const launcher = await isolation.forRun({ root, request, around, caller, keepTerminal }, launching);
  return launch(isolation, { ...launcher, tools: launching.tools, streams, keepTerminal }, store.scope);
}

export async function launch(isolation: Isolation, wanted: Launch, scope: Scope): Promise<Running> {
  const { tools, keepTerminal } = wanted;
  const { ids, ended, kill } = await startProcess(wanted, isolation, scope);
  let hasEnded = false;
  let undelivered: NodeJS.Signals | undefined;
  const signal = (name: NodeJS.Signals): void => {
    // Its number may be another process's by now.
    if (hasEnded) return;
    const isKey = name === "SIGINT" || name === "SIGQUIT";
    // The terminal has sent it to the command as well.
    if (isKey && keepTerminal && isInForeground()) return;
    const command = isolation.findCommand(ids);
    if (command) return void sendSignal(isKey && !keepTerminal ? -command.group : command.pid, name);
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
