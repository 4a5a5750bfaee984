import { entriesOf, textOf } from "../../host/system-files.ts";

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
  const pids = entriesOf("/proc").filter((name) => /^\d+$/.test(name));
  return pids.map((pid) => {
    // It may have ended, and /proc may hide other users' processes.
    const status = textOf(`/proc/${pid}/status`) ?? "";
    const field = (pattern: RegExp): number => Number(pattern.exec(status)?.[1]);
    const [parent, group] = [field(/^PPid:\s(\d+)/m), field(/^NSpgid:\s(\d+)/m)];
    return { pid: Number(pid), parent, group, innerPid: field(/^NSpid:.*\s(\d+)$/m) };
  });
}
