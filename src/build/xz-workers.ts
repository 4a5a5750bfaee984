import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { relative } from "node:path";
import { createInterface } from "node:readline";
import pLimit from "p-limit";
import type { Scope } from "../base/scope.ts";
import { sendSignal } from "../base/signals.ts";
import { toolCommand } from "../runtime/host-tools.ts";

const allButOneCore = Math.max(1, availableParallelism() - 1);

// Forking Node.js takes longer than decoding a small package does, so a few shells stay and fork in its place.
// A limit on the file's size stops a decoder that has written enough.
const loop = `trap '' XFSZ
while read -r deb && read -r plain && read -r blocks; do
  ([ -z "$blocks" ] || ulimit -f "$blocks"; exec "$@" --fsys-tarfile "$deb" >>"$plain") 2>&1 </dev/null
  printf '\\nstatus %s\\n' $?
done`;

interface Worker {
  shell: ChildProcessWithoutNullStreams;
  lines: AsyncIterator<string>;
}

/** Runs the `dpkg-deb` of a root folder on every core. */
export class XzWorkers {
  private readonly idle: Worker[] = [];
  private readonly limit = pLimit(availableParallelism());

  constructor(
    private readonly root: string,
    private readonly scope: Scope,
  ) {}

  /** Appends a package's data to `plain`, at least until that has `enough` bytes, and gives the complaint if that fails. */
  decode(deb: string, plain: string, enough?: number): Promise<string | undefined> {
    return this.limit(async () => {
      this.scope.signal.throwIfAborted();
      const worker = this.idle.pop() ?? this.start();
      const blocks = enough === undefined ? "" : Math.ceil(enough / 512);
      // The store's own path may hold a line break.
      worker.shell.stdin.write(`${relative(this.root, deb)}\n${relative(this.root, plain)}\n${blocks}\n`);
      let log = "";
      for (let line = await worker.lines.next(); !line.done; line = await worker.lines.next()) {
        if (/^status \d+$/.test(line.value)) {
          this.idle.push(worker);
          const hasEnough = enough !== undefined && statSync(plain).size >= enough;
          return line.value === "status 0" || hasEnough ? undefined : log;
        }
        log += `${line.value}\n`;
      }
      return `${log}the shell ended before dpkg-deb did`;
    });
  }

  /** A low priority would do as well on an idle machine, but on a busy one the decoders would starve. */
  leaveCoreUntil(ended: Promise<unknown>): void {
    const takeBack = (): void => {
      this.limit.concurrency = availableParallelism();
    };
    this.limit.concurrency = allButOneCore;
    ended.then(takeBack, takeBack);
  }

  close(): void {
    for (const { shell } of this.idle.splice(0)) shell.stdin.end();
  }

  private start(): Worker {
    const [program, ...args] = toolCommand("dash");
    const shell = spawn(program, [...args, "-c", loop, "sh", ...toolCommand("dpkg-deb")], {
      cwd: this.root,
      detached: true,
      env: { DPKG_DEB_THREADS_MAX: String(allButOneCore) },
    });
    // Either shows as the end of its output.
    shell.on("error", () => {}).stdin.on("error", () => {});
    this.scope.own({ ended: once(shell, "close"), kill: () => shell.pid && sendSignal(-shell.pid, "SIGKILL") });
    return { shell, lines: createInterface(shell.stdout)[Symbol.asyncIterator]() };
  }
}
