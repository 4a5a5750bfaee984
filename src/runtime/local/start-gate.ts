import { Duplex } from "node:stream";

// While a tool sets a root up, signals are ignored in it, and its first process would outlive the one outside.
// So the command waits at a gate until gpuenv has answered. If gpuenv is stopped or killed before, it never starts.

/** The lines of Perl that wait, and tell the command's process ID. */
export function waitAtGate(fd: number): string {
  return `open(my $gate, "+<&=", ${fd}); syswrite($gate, $$) && sysread($gate, my $answer, 1) or exit 1; close $gate;`;
}

export class StartGate {
  /** The command has been let through. */
  isOpen = false;
  /** Gives the command's process ID. */
  readonly opened: Promise<number>;
  private readonly socket: Duplex | undefined;

  /** A process that could not be spawned may have no socket. */
  constructor(socket: unknown) {
    this.socket = socket instanceof Duplex ? socket : undefined;
    this.opened = new Promise((resolve) => {
      // A signal that has come in the same turn of the event loop goes first.
      const arrive = (pid: Buffer): unknown => setImmediate(() => this.open(() => resolve(Number(pid.toString()))));
      this.socket?.on("error", () => {}).once("data", arrive);
    });
  }

  shut(): void {
    this.socket?.destroy();
  }

  private open(announce: () => void): void {
    if (!this.socket?.writable) return;
    this.isOpen = true;
    this.socket.write("\n");
    announce();
  }
}
