import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf, keyOf } from "../../base/digest.ts";
import { shippedPath } from "../../base/installation.ts";
import { toolsKey } from "../../build/host-tools/tools-key.ts";
import { observationOf, watchFiles } from "../../host/observations.ts";
import { rootKey } from "../../oci/root-folder.ts";
import type { RunRequest } from "../../runtime/runtime.ts";
import type { Context } from "../context.ts";
import type { Progress } from "../progress.ts";
import { callerKey, formatRepeat, repeatKey } from "./repeat.ts";

/** A run whose command is all that is left to start. */
export interface PreparedRun {
  context: Context;
  request: RunRequest;
  /** The scratch folder that some of its mounts come from. */
  given: string;
  onCard: boolean;
}

/** Watches one run being prepared, from now on. */
export class RunRecorder {
  private readonly messages: Progress[] = [];
  // What belongs to one process alone is no input.
  private readonly stopWatching = watchFiles((path) => /^\/proc\/self\/|\/v1\/work(\/|$)/.test(path));

  constructor(private readonly typed: { flags: string[]; command: string[] }) {
    // Another build of gpuenv may prepare otherwise.
    statSync(shippedPath("dist/main.js"), { throwIfNoEntry: false });
  }

  hear(event: Progress): void {
    // A run that builds or downloads is not like the next.
    if ("task" in event) this.stopWatching();
    else this.messages.push(event);
  }

  /** The result keeps the run, and is called once the sandbox has started it. */
  prepared({ context, request: { command, ...request }, given, onCard }: PreparedRun): () => Promise<void> {
    const tools = toolsKey("common");
    const observations = this.stopWatching();
    const { settings } = context;
    const messages = [...this.messages];
    return async () => {
      if (!observations || keyOf(command) !== keyOf(this.typed.command)) return;
      const store = context.store();
      const kept = await store.obtain("repeats", `${keyOf(contentsOf(given))}.given`, {
        make: async (draft) => cpSync(given, draft, { recursive: true, verbatimSymlinks: true }),
      });
      const mounts = request.mounts.map((mount) => ({ ...mount, source: mount.source.replace(given, () => kept) }));
      const passed = Object.keys(request.env).filter((name) => request.env[name] === settings.env[name]);
      const env = Object.fromEntries(Object.entries(request.env).filter(([name]) => !passed.includes(name)));
      const repeat = {
        caller: callerKey(settings),
        observations: [...observations, observationOf("list", kept)],
        messages,
        leases: { cache: [...store.leased], data: [...context.dataStore().leased] },
        roots: { image: rootKey(request.image), tools },
        request: { ...request, env, mounts },
        passed,
        onCard,
      };
      const draft = store.scratchPath();
      writeFileSync(draft, formatRepeat(repeat));
      await store.put("repeats", repeatKey(this.typed.flags, settings), draft);
    };
  }
}

function contentsOf(folder: string): unknown {
  return readdirSync(folder, { withFileTypes: true }).map((entry) => {
    const path = join(folder, entry.name);
    return [entry.name, entry.isDirectory() ? contentsOf(path) : digestOf(readFileSync(path))];
  });
}
