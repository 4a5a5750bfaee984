import { readFileSync, readlinkSync } from "node:fs";
import { systemCode } from "./errors.ts";

const day = 24 * 60 * 60 * 1000;

/** Differs between machines, boots and containers: wherever a process ID means another process. */
function processScope(): string {
  if (process.platform !== "linux") return "host";
  const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").slice(0, 8);
  return `${boot}${readlinkSync("/proc/self/ns/pid").replace(/\D/g, "")}`;
}

/** Names this process in things that it must not leave behind. */
export function ownerTag(): string {
  return `${processScope()}-${process.pid}`;
}

/** Whether `ownerTag` can have given this text, on any machine. */
export function isOwnerTag(text: string): boolean {
  return /^(host|[0-9a-f]{8}\d{10})-\d+$/.test(text);
}

/** Whether the process that `ownerTag` named has ended. One that cannot be seen from here gets a day. */
export function ownerIsGone(tag: string, lastSeenMs: number): boolean {
  const [scope, pid] = tag.split("-");
  if (scope !== processScope()) return Date.now() - lastSeenMs > day;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return systemCode(error) === "ESRCH";
  }
}
