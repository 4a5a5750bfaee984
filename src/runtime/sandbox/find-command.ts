import { entriesOf, textOf } from "../../host/system-files.ts";

/** The command that a bubblewrap runs, by the host's numbers. */
export function findCommand(bubblewrapPid: number): { pid: number; group: number } | undefined {
  const processes = listProcesses();
  const init = processes.find(({ parent }) => parent === bubblewrapPid);
  return processes.find(({ parent, innerPid }) => parent === init?.pid && innerPid === 2);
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
