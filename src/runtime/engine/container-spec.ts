import { statSync, writeFileSync } from "node:fs";
import type { DeviceNode } from "../../host/host-facts.ts";
import type { Store } from "../../store/store.ts";
import { buildCommand, buildHostName } from "../build-command.ts";
import { currentCaller } from "../caller.ts";
import { type BuildStep, buildInputsPath, type Mount, type RunRequest } from "../runtime.ts";
import { surroundingsOf } from "../surroundings.ts";
import type { Engine } from "./engine.ts";
import { initCommand, initVariables, stopsFilePath, type TerminalSize } from "./init.ts";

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
  /** `stopsFile` is the host's name for the file in which the init tells of Ctrl-Z. */
  terminal?: { stopsFile: string };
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
  const stopsFile = io.terminal && store.scratchPath();
  if (stopsFile) writeFileSync(stopsFile, "");
  const devices = around.devices.filter(({ hostPath }) => statSync(hostPath).isCharacterDevice());
  const standIns = around.devices.filter((node) => !devices.includes(node));
  // Numbers, since the image's groups have other names and numbers than the host's.
  const groups = new Set([...around.devices.map(({ gid }) => gid), ...(process.getgroups?.() ?? [])]);
  const sharedNetwork = rootlessDocker ? { publish: request.ports ?? [] } : "host";
  return {
    image,
    command: initCommand(io.terminal),
    env: initVariables,
    user: `${caller.uid}:${caller.gid}`,
    keepIdentity: engine.rootless && caller.uid !== 0,
    groups: engine.rootless ? [] : [...groups].map(String),
    workingFolder: around.workingFolder,
    mounts: [
      ...around.mounts,
      ...(stopsFile ? [{ source: stopsFile, target: stopsFilePath, readOnly: false }] : []),
      ...standIns.map(({ hostPath, path }) => ({ source: hostPath, target: path, readOnly: false })),
    ],
    devices,
    network: request.network ? sharedNetwork : "none",
    hostIpc: request.hostIpc ?? false,
    input: io.input,
    terminal: stopsFile ? { stopsFile } : undefined,
  };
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
  };
}
