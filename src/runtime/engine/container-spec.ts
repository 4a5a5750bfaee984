import { mkdirSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { DeviceNode } from "../../host/host-facts.ts";
import type { Store } from "../../store/store.ts";
import { buildCommand, buildHostName } from "../build-command.ts";
import { currentCaller } from "../caller.ts";
import { type BuildStep, buildInputsPath, type Mount, type RunRequest } from "../runtime.ts";
import { surroundingsOf } from "../surroundings.ts";
import type { Engine } from "./engine.ts";
import { initVariables, type TerminalSize, underInit } from "./init.ts";

/** A container, in neither engine's words. */
export interface ContainerSpec {
  image: string;
  command: string[];
  env: Record<string, string>;
  user: string;
  /** The caller's ID inside a rootless Podman, with the groups that the caller has outside. */
  keepIdentity: boolean;
  groups: string[];
  workingFolder: string;
  mounts: Mount[];
  devices: DeviceNode[];
  network: "host" | "none" | { publish: number[] };
  hostIpc: boolean;
  hostName?: string;
  input: boolean;
  terminal: boolean;
}

type Attachment = { input: boolean; terminal?: TerminalSize };

export function runSpec(
  engine: Engine,
  store: Store,
  image: string,
  request: RunRequest,
  io: Attachment,
): ContainerSpec {
  // Rootless Docker maps the caller to root alone, and its "host" network is a namespace of its own.
  const rootlessDocker = engine.rootless && engine.name === "docker";
  const caller = { ...currentCaller(), ...(rootlessDocker && { uid: 0, gid: 0 }) };
  const around = surroundingsOf({ ...request, network: request.network && !rootlessDocker }, caller, store);
  makeNestedMountPoints(around.mounts);
  const devices = around.devices.filter(({ hostPath }) => statSync(hostPath).isCharacterDevice());
  const standIns = around.devices.filter((node) => !devices.includes(node));
  // Numbers, since the image's groups have other names and numbers than the host's.
  const groups = new Set([...around.devices.map(({ gid }) => gid), ...(process.getgroups?.() ?? [])]);
  const sharedNetwork = rootlessDocker ? { publish: request.ports ?? [] } : "host";
  return {
    image,
    command: underInit(request.command, io.terminal),
    env: { ...around.env, ...initVariables },
    user: `${caller.uid}:${caller.gid}`,
    keepIdentity: engine.rootless && caller.uid !== 0,
    groups: engine.rootless ? [] : [...groups].map(String),
    workingFolder: around.workingFolder,
    mounts: [
      ...around.mounts,
      ...standIns.map(({ hostPath, path }) => ({ source: hostPath, target: path, readOnly: false })),
    ],
    devices,
    network: request.network ? sharedNetwork : "none",
    hostIpc: request.hostIpc ?? false,
    input: io.input,
    terminal: io.terminal !== undefined,
  };
}

/** An engine would make them as root, in the caller's folders. */
function makeNestedMountPoints(mounts: Mount[]): void {
  for (const { source, target } of mounts) {
    const outer = mounts.findLast((other) => target.startsWith(`${other.target}/`));
    if (!outer || outer.readOnly) continue;
    const point = join(outer.source, relative(outer.target, target));
    mkdirSync(statSync(source).isDirectory() ? point : dirname(point), { recursive: true });
  }
}

export function buildSpec(image: string, step: BuildStep): ContainerSpec {
  return {
    image,
    command: buildCommand(step),
    env: {},
    user: "0:0",
    keepIdentity: false,
    groups: [],
    workingFolder: "/",
    mounts: [{ source: step.inputs, target: buildInputsPath, readOnly: true }],
    devices: [],
    network: "none",
    hostIpc: false,
    hostName: buildHostName,
    input: false,
    terminal: false,
  };
}
