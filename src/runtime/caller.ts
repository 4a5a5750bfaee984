import type { DeviceNode } from "../host/host-facts.ts";
import { accountName } from "../host/own-identity.ts";
import { homePath } from "./runtime.ts";

/** The user that a command runs as. */
export interface Caller {
  name: string;
  uid: number;
  gid: number;
}

export function currentCaller(): Caller {
  return { name: accountName() ?? "user", uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0 };
}

const nobody = 65534;

export function passwdFile({ name, uid, gid }: Caller): string {
  return table([
    [name, "x", uid, gid, name, homePath, "/bin/bash"],
    ["root", "x", 0, 0, "root", "/root", "/bin/bash"],
    ["nobody", "x", nobody, nobody, "nobody", "/nonexistent", "/usr/sbin/nologin"],
  ]);
}

/** The devices' groups carry the host's names, so that advice such as "join the group render" fits the host. */
export function groupFile({ name, gid }: Caller, devices: DeviceNode[]): string {
  return table([
    ["root", "x", 0, ""],
    ["nogroup", "x", nobody, ""],
    ...devices.map((device) => [device.group ?? `gpu${device.gid}`, "x", device.gid, ""]),
    [name, "x", gid, ""],
  ]);
}

/** Keeps the first row for each ID. */
function table(rows: (string | number)[][]): string {
  return rows
    .filter((row, index) => rows.findIndex((other) => other[2] === row[2]) === index)
    .map((row) => `${row.join(":")}\n`)
    .join("");
}
