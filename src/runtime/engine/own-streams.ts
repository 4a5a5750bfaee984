import { watch } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { isatty } from "node:tty";
import type Docker from "dockerode";
import { processGroups } from "../process-groups.ts";
import type { TerminalSize } from "./init.ts";

/** This process's streams, as a container can take them. */
export function ownStreams(): { stdin?: Readable; stdout: Writable; stderr: Writable; terminal?: TerminalSize } {
  const { stdin, stdout, stderr } = process;
  // A job in the background would be stopped for reading the terminal, even if its command never reads.
  if (isatty(0) && isInBackground()) return { stdout, stderr };
  // A container's terminal merges the two outputs, so it is used only where they go to one anyway.
  const terminal = [0, 1, 2].every(isatty) ? { rows: stdout.rows, columns: stdout.columns } : undefined;
  return { stdin, stdout, stderr, terminal };
}

function isInBackground(): boolean {
  const { own, foreground } = processGroups();
  return foreground > 0 && foreground !== own;
}

type Ask = (request: (container: Docker.Container) => Promise<unknown>) => void;

/**
 * Hands each key, Ctrl-C too, and each change of size to the container's terminal. When the command is stopped there,
 * this job stops too, so that the user's shell gets the terminal. It gives the way to take the terminal back.
 */
export function lendTerminal(stopsFile: string, ask: Ask): () => void {
  const { stdin, stdout } = process;
  const resize = (): void => ask((container) => container.resize({ h: stdout.rows, w: stdout.columns }));
  let waiting: NodeJS.Timeout | undefined;
  // After `bg` the command goes on with no input, until `fg`.
  const takeKeys = (): void => {
    if (isInBackground()) waiting = setTimeout(takeKeys, 100);
    else stdin.setRawMode(true).resume();
  };
  const stops = watch(stopsFile, () => {
    clearTimeout(waiting);
    stdin.pause().setRawMode(false);
    // This returns once the job has been continued.
    process.kill(0, "SIGTSTP");
    ask((container) => container.kill({ signal: "SIGCONT" }));
    takeKeys();
  });
  stdin.setRawMode(true);
  stdout.on("resize", resize);
  resize();
  return () => {
    stops.close();
    clearTimeout(waiting);
    stdout.off("resize", resize);
    stdin.setRawMode(false);
  };
}
