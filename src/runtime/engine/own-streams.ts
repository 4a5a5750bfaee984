import type { Readable, Writable } from "node:stream";
import { isatty } from "node:tty";
import type Docker from "dockerode";
import { processGroups } from "../process-groups.ts";
import type { TerminalSize } from "./init.ts";

/** This process's streams, as a container can take them. */
export function ownStreams(): { stdin?: Readable; stdout: Writable; stderr: Writable; terminal?: TerminalSize } {
  const { stdin, stdout, stderr } = process;
  // A job in the background would be stopped for reading the terminal, even if its command never reads.
  const { own, foreground } = processGroups();
  if (isatty(0) && foreground > 0 && foreground !== own) return { stdout, stderr };
  // A container's terminal merges the two outputs, so it is used only where they go to one anyway.
  const terminal = [0, 1, 2].every(isatty) ? { rows: stdout.rows, columns: stdout.columns } : undefined;
  return { stdin, stdout, stderr, terminal };
}

/** Hands each key, Ctrl-C too, and each change of size to the container's terminal. It gives the way to take them back. */
export function lendTerminal(ask: (request: (container: Docker.Container) => Promise<unknown>) => void): () => void {
  const { stdin, stdout } = process;
  const resize = (): void => ask((container) => container.resize({ h: stdout.rows, w: stdout.columns }));
  stdin.setRawMode(true);
  stdout.on("resize", resize);
  resize();
  return () => {
    stdout.off("resize", resize);
    stdin.setRawMode(false);
  };
}
