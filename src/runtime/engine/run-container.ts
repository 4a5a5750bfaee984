import type { Readable, Writable } from "node:stream";
import { json } from "node:stream/consumers";
import type Docker from "dockerode";
import * as z from "zod";
import { holdingUpExit } from "../../exiting.ts";
import { atExit } from "./at-exit.ts";
import type { ContainerSpec } from "./container-spec.ts";
import { attach, copyOutput, splitFrames } from "./container-streams.ts";
import { createContainer } from "./create-container.ts";
import type { Engine } from "./engine.ts";
import { openReply } from "./engine-calls.ts";
import { withTemporary } from "./leftovers.ts";

export interface Running {
  container: Docker.Container;
  /** The command may have printed, or even ended, before this settles. */
  started: Promise<unknown>;
  ended: Promise<number>;
}

export interface Supervision {
  stdin?: Readable;
  stdout: Writable;
  stderr: Writable;
  /** Looks after the container until it has ended. */
  watch?(running: Running): Promise<number>;
}

/** Gives the command's status. The container is removed afterwards: `AutoRemove` would lose the status. */
export function runContainer(engine: Engine, spec: ContainerSpec, supervision: Supervision): Promise<number> {
  const { stdin, stdout, stderr, watch } = supervision;
  return withTemporary(engine, "containers", async (name) => {
    const container = await holdingUpExit(() => createContainer(engine, name, spec));
    const output = await attach(container, { stdout: true, stderr: true });
    // A connection is reset when the command leaves its input unread, and any output on it would be lost.
    const input = stdin && (await attach(container, { stdin: true })).resume();
    // Docker cannot stop a container while its output waits for a reader.
    const hangUp = (): void => {
      for (const socket of [input, output]) socket?.destroy();
    };
    const forget = atExit(hangUp);
    try {
      const copied = spec.terminal ? copyOutput(output, stdout) : splitFrames(output, stdout, stderr);
      const started = container.start().then(() => input && stdin.pipe(input));
      const ended = Promise.all([started.then(() => statusOf(container)), copied]).then(([status]) => status);
      return await (watch?.({ container, started, ended }) ?? ended);
    } catch (error) {
      hangUp();
      await container.kill().catch(() => {});
      throw error;
    } finally {
      forget();
      stdin?.unpipe(input);
      hangUp();
    }
  });
}

const ending = z.object({ StatusCode: z.number() });

/** Dockerode's `wait` never settles if Docker dies between the reply's headers and its body. */
async function statusOf({ modem, id }: Docker.Container): Promise<number> {
  const reply = await openReply(modem, { path: `/containers/${id}/wait`, method: "POST" });
  return ending.parse(await json(reply)).StatusCode;
}
