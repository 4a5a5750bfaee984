import { readFileSync } from "node:fs";

/** This process's group, and the one that its terminal serves: -1 where it has no terminal. */
export function processGroups(): { own: number; foreground: number } {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1)?.split(" ") ?? [];
  return { own: Number(fields[2]), foreground: Number(fields[5]) };
}

/** Whether the terminal's keys, such as Ctrl-C, signal this process's group. */
export function isInForeground(): boolean {
  const { own, foreground } = processGroups();
  return own === foreground;
}
