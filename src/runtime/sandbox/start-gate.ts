import { Duplex } from "node:stream";

// While bubblewrap sets a sandbox up, signals are ignored in it, and its first process would outlive the one outside.
// So the command waits at a gate until gpuenv has answered. If gpuenv is stopped or killed before, it never starts.

/** The lines of shell that wait. */
export function waitAtGate(fd: number): string {
  return `echo >&${fd} && read GPUENV_GATE <&${fd} || exit; exec ${fd}>&-`;
}

export class StartGate {
  /** The command has been let through. */
  isOpen = false;
  readonly opened: Promise<void>;
  private readonly socket: Duplex | undefined;

  /** A process that could not be spawned may have no socket. */
  constructor(socket: unknown) {
    this.socket = socket instanceof Duplex ? socket : undefined;
    this.opened = new Promise((resolve) => {
      // A signal that has come in the same turn of the event loop goes first.
      this.socket?.on("error", () => {}).once("data", () => setImmediate(() => this.open(resolve)));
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
