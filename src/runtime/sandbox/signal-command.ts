import { readdirSync, readFileSync } from "node:fs";

/** Signals the command that a bubblewrap runs, or its whole process group. False where it is not to be found. */
export function signalCommand(bubblewrapPid: number, signal: NodeJS.Signals, wholeGroup: boolean): boolean {
  const processes = listProcesses();
  const init = processes.find(({ parent }) => parent === bubblewrapPid);
  const command = processes.find(({ parent, innerPid }) => parent === init?.pid && innerPid === 2);
  if (!command) return false;
  try {
    process.kill(wholeGroup ? -command.group : command.pid, signal);
  } catch {
    // It has just ended.
  }
  return true;
}

function listProcesses(): { pid: number; parent: number; group: number; innerPid: number }[] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => {
      try {
        const status = readFileSync(`/proc/${name}/status`, "utf8");
        const field = (pattern: RegExp): number => Number(pattern.exec(status)?.[1]);
        const [parent, group, innerPid] = [
          field(/^PPid:\s(\d+)/m),
          field(/^NSpgid:\s(\d+)/m),
          field(/^NSpid:.*\s(\d+)$/m),
        ];
        return [{ pid: Number(name), parent, group, innerPid }];
      } catch {
        // It has ended, or /proc hides other users' processes.
        return [];
      }
    });
}
