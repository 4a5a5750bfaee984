import { totalmem } from "node:os";
import type Docker from "dockerode";
import { ownerTag } from "../../base/process-owner.ts";
import type { ContainerSpec } from "./container-spec.ts";
import type { Engine } from "./engine.ts";
import { dial } from "./engine-calls.ts";
import { ownerLabel } from "./leftovers.ts";

/** As on the host and in the sandbox. The engines' 64 MB is too little for many compute programs. */
const sharedMemoryBytes = Math.floor(totalmem() / 2);

export async function createContainer(
  { name: engine, client, isSnap }: Engine,
  name: string,
  spec: ContainerSpec,
): Promise<Docker.Container> {
  if (engine === "docker") return client.createContainer(dockerOptions(name, spec, isSnap));
  // Podman's imitation of Docker's call takes no annotations before 4.5, and splits a mount's path at commas.
  const call = {
    path: "/v4.0.0/libpod/containers/create",
    method: "POST",
    options: podmanOptions(name, spec),
    statusCodes: { 201: true },
  };
  await dial(client.modem, call);
  return client.getContainer(name);
}

// With both engines, SELinux's separation is turned off: the other way to reach the user's files is to relabel them.
// Nothing is logged, since a build step prints a whole layer.

export function dockerOptions(name: string, spec: ContainerSpec, isSnap = false): Docker.ContainerCreateOptions {
  const published = typeof spec.network === "string" ? [] : spec.network.publish;
  return {
    name,
    Image: spec.image,
    Entrypoint: spec.command.slice(0, 1),
    Cmd: spec.command.slice(1),
    Env: Object.entries(spec.env).map(([variable, value]) => `${variable}=${value}`),
    User: spec.user,
    WorkingDir: spec.workingFolder,
    Hostname: spec.hostName,
    Labels: { [ownerLabel]: ownerTag() },
    Tty: spec.terminal !== undefined,
    OpenStdin: spec.input,
    StdinOnce: spec.input,
    AttachStdin: spec.input,
    ExposedPorts: Object.fromEntries(published.map((port) => [`${port}/tcp`, {}])),
    HostConfig: {
      Mounts: spec.mounts.map(({ source, target, readOnly }) => ({
        Type: "bind",
        Source: source,
        Target: target,
        ReadOnly: readOnly,
      })),
      Devices: spec.devices.map(({ hostPath, path }) => ({
        PathOnHost: hostPath,
        PathInContainer: path,
        CgroupPermissions: "rw",
      })),
      GroupAdd: spec.groups,
      NetworkMode: typeof spec.network === "string" ? spec.network : "bridge",
      PortBindings: Object.fromEntries(
        published.map((port) => [`${port}/tcp`, [{ HostIp: "127.0.0.1", HostPort: String(port) }]]),
      ),
      ...(spec.hostIpc ? { IpcMode: "host" } : { ShmSize: sharedMemoryBytes }),
      // Under userns-remap the caller's number would be another user's.
      UsernsMode: "host",
      // A snap's AppArmor profile cannot change under no-new-privileges, so nothing would start. There the init sets
      // it, and a container that is not root's gets no capabilities that a set-ID program could gain.
      SecurityOpt: ["label=disable", ...(isSnap ? [] : ["no-new-privileges"])],
      ...(isSnap && !spec.user.startsWith("0:") && { CapDrop: ["ALL"] }),
      LogConfig: { Type: "none", Config: {} },
    },
  };
}

export function podmanOptions(name: string, spec: ContainerSpec): object {
  return {
    name,
    image: spec.image,
    entrypoint: spec.command.slice(0, 1),
    command: spec.command.slice(1),
    env: spec.env,
    httpproxy: false,
    // Podman would mount a passwd file of its own into a root that has none yet.
    manage_password: false,
    user: spec.user,
    work_dir: spec.workingFolder,
    hostname: spec.hostName,
    labels: { [ownerLabel]: ownerTag() },
    terminal: spec.terminal !== undefined,
    stdin: spec.input,
    mounts: spec.mounts.map(({ source, target, readOnly }) => ({
      type: "bind",
      source,
      destination: target,
      options: ["rbind", readOnly ? "ro" : "rw"],
    })),
    devices: spec.devices.map(({ hostPath, path }) => ({ path: `${hostPath}:${path}:rw` })),
    groups: spec.groups,
    ...(spec.keepIdentity && { userns: { nsmode: "keep-id" }, annotations: { "run.oci.keep_original_groups": "1" } }),
    netns: { nsmode: spec.network === "none" ? "none" : "host" },
    ...(spec.hostIpc ? { ipcns: { nsmode: "host" } } : { shm_size: sharedMemoryBytes }),
    selinux_opts: ["disable"],
    no_new_privileges: true,
    systemd: "false",
    log_configuration: { driver: "none" },
  };
}
