import type { Readable, Writable } from "node:stream";
import { json } from "node:stream/consumers";
import type Docker from "dockerode";
import * as z from "zod";
import { statusAfter } from "../../base/signals.ts";
import type { Running, Streams } from "../runtime.ts";
import type { ContainerSpec } from "./container-spec.ts";
import { attach, copyOutput, splitFrames } from "./container-streams.ts";
import { createContainer } from "./create-container.ts";
import type { Engine } from "./engine.ts";
import { openReply } from "./engine-calls.ts";
import { withTemporary } from "./leftovers.ts";
import { lendTerminal } from "./own-streams.ts";

/** The container is removed when it has ended: `AutoRemove` would lose the status. */
export function startContainer(
  engine: Engine,
  spec: ContainerSpec,
  { stdin, stdout, stderr }: Exclude<Streams, "inherit">,
  signal: AbortSignal,
): Promise<Running> {
  return withTemporary(engine, "containers", async (name) => {
    signal.throwIfAborted();
    // The engine would finish this even if we hung up, too late for us to remove it. So it is waited for.
    const container = await createContainer(engine, name, spec);
    signal.throwIfAborted();
    const output = await attach(container, { stdout: true, stderr: true });
    // A connection is reset when the command leaves its input unread, and any output on it would be lost.
    const input = stdin && (await attach(container, { stdin: true })).resume();
    const copied = spec.terminal ? copyOutput(output, stdout) : splitFrames(output, stdout, stderr);
    // The command may have printed, or even ended, before this settles.
    const started = container.start().then(() => input && feed(stdin, input));
    // For a request that does not matter if the container has ended meanwhile.
    const ask = (request: (container: Docker.Container) => Promise<unknown>): Promise<unknown> =>
      started.then(() => request(container)).catch(() => {});
    const takeTerminalBack = spec.terminal ? lendTerminal(spec.terminal.stopsFile, ask) : undefined;

    let kill = (): void => {};
    let isOver = false;
    const ended = new Promise<number>((resolve, reject) => {
      kill = () => resolve(statusAfter("SIGKILL"));
      Promise.all([started.then(() => statusOf(container)), copied]).then(([status]) => {
        isOver = true;
        resolve(status);
      }, reject);
    }).finally(async () => {
      takeTerminalBack?.();
      stdin?.unpipe(input);
      // Docker cannot stop a container while its output waits for a reader, and Podman's removal alone is slow to kill.
      for (const socket of [input, output]) socket?.destroy();
      if (!isOver) await ask(() => container.kill());
    });
    return { ended, kill, signal: (sent) => ask(() => container.kill({ signal: sent })) };
  });
}

/** An input that cannot be read, as nohup's, has ended. */
function feed(stdin: Readable, input: Writable): void {
  stdin.on("error", () => input.end()).pipe(input);
}

const ending = z.object({ StatusCode: z.number() });

/** Dockerode's `wait` never settles if Docker dies between the reply's headers and its body. */
async function statusOf({ modem, id }: Docker.Container): Promise<number> {
  const reply = await openReply(modem, { path: `/containers/${id}/wait`, method: "POST" });
  return ending.parse(await json(reply)).StatusCode;
}
