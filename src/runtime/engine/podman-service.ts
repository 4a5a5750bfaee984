import { closeSync, openSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { execa } from "execa";
import type { Store } from "../../store/store.ts";
import { type Engine, greetEngine, isConnectionLost } from "./engine.ts";

const idleSeconds = 30;
const startLimitMs = 60_000;

/** Podman needs no daemon, so many hosts have the program and no socket. This one serves until the scope closes. */
export async function startPodmanService(store: Store, env: NodeJS.ProcessEnv): Promise<Engine> {
  // A socket's path may have 107 bytes and the store's may be longer, so both ends reach the folder through /proc.
  const folder = store.scratchFolder();
  const descriptor = openSync(folder, "r");
  const socketPath = `/proc/${process.pid}/fd/${descriptor}/podman.sock`;
  const service = execa("podman", ["system", "service", `--time=${idleSeconds}`, "unix:///proc/self/cwd/podman.sock"], {
    cwd: folder,
    env,
    extendEnv: false,
    // Out of Ctrl-C's reach: it has containers to remove first.
    detached: true,
    stdin: "ignore",
    stdout: "ignore",
  });
  let failure: unknown;
  const ended = service.catch((error: Error & { stderr?: string }) => {
    failure = error.stderr ? new Error(error.stderr.split("\n").at(-1)) : error;
  });
  let pings: NodeJS.Timeout | undefined;
  store.scope.defer(async () => {
    clearInterval(pings);
    service.kill();
    await ended;
    closeSync(descriptor);
  });

  const deadline = Date.now() + startLimitMs;
  for (;;) {
    await setTimeout(25, undefined, { signal: store.scope.signal });
    if (failure) throw failure;
    try {
      const engine = await greetEngine({ socketPath }, store.scope.signal, process.getuid?.() !== 0);
      // When these stop, as after SIGKILL, the service ends by itself.
      pings = setInterval(() => engine.client.ping().catch(() => {}), (idleSeconds * 1000) / 6);
      return engine;
    } catch (error) {
      if (!isConnectionLost(error) || Date.now() > deadline) throw error;
    }
  }
}
