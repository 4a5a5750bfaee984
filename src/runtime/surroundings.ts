import { existsSync, writeFileSync } from "node:fs";
import type { DeviceNode } from "../host/host-facts.ts";
import type { Store } from "../store/store.ts";
import { type Caller, groupFile, passwdFile } from "./caller.ts";
import { commandFile, commandFilePath } from "./command-file.ts";
import { makeMountPoints } from "./mount-points.ts";
import { homePath, type Mount, type RunRequest } from "./runtime.ts";

/** What a command finds around it. Every runtime starts from this, which keeps them alike. */
export interface Surroundings {
  /** One for each target, outer ones first. The command and its variables are in one of them. */
  mounts: Mount[];
  devices: DeviceNode[];
  workingFolder: string;
}

const defaultPath = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

export function surroundingsOf(request: RunRequest, caller: Caller, store: Store): Surroundings {
  const devices = request.devices.filter(({ hostPath }) => existsSync(hostPath));
  const fileWith = (target: string, content: string | Buffer): Mount => {
    const source = store.scratchPath();
    writeFileSync(source, content);
    return { source, target, readOnly: true };
  };
  const workingFolder = request.workingFolder ?? homePath;
  const login = { PATH: defaultPath, LANG: "C.UTF-8", USER: caller.name, LOGNAME: caller.name, SHELL: "/bin/bash" };
  const env = { ...login, ...request.image.env, HOME: homePath, PWD: workingFolder, ...request.env };
  const resolver = ["/etc/hosts", "/etc/resolv.conf"]
    .filter((path) => request.network && existsSync(path))
    .map((path) => ({ source: path, target: path, readOnly: true }));
  const wanted = [
    fileWith(commandFilePath, commandFile(request.command, env)),
    fileWith("/etc/passwd", passwdFile(caller)),
    fileWith("/etc/group", groupFile(caller, devices)),
    ...resolver,
    { source: request.home ?? store.scratchFolder(), target: homePath, readOnly: false },
    ...request.mounts,
  ];
  const mounts = [...new Map(wanted.map((mount) => [mount.target, mount])).values()].sort(
    (a, b) => a.target.length - b.target.length,
  );
  makeMountPoints(mounts, store);
  return { mounts, devices, workingFolder };
}
