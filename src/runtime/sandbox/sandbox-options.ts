import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buildHostName } from "../build-command.ts";
import type { Caller } from "../caller.ts";
import { layOutRoot } from "../local/root-layout.ts";
import { type BuildStep, buildInputsPath, type Mount, type RunRequest } from "../runtime.ts";
import type { Surroundings } from "../surroundings.ts";

const temporary = ["--perms", "1777", "--tmpfs"];
const systemFolders = [
  { target: "/proc", option: ["--proc"] },
  { target: "/dev", option: ["--dev"] },
  // Drivers find their cards here.
  { target: "/sys", option: ["--ro-bind-try", "/sys"] },
  { target: "/run", option: ["--tmpfs"] },
  { target: "/tmp", option: temporary },
  { target: "/var/tmp", option: temporary },
].map((folder) => ({ ...folder, isFolder: true }));

export function runOptions(root: string, request: RunRequest, around: Surroundings, caller: Caller): string[] {
  const mounts = around.mounts.map(({ source, target, readOnly }) => ({
    target,
    isFolder: statSync(source, { throwIfNoEntry: false })?.isDirectory() ?? true,
    option: [readOnly ? "--ro-bind" : "--bind", source],
  }));
  const devices = around.devices.map(({ hostPath, path }) => ({
    target: path,
    isFolder: false,
    option: ["--dev-bind-try", hostPath],
  }));
  const { entries, overlays } = layOutRoot(root, [...systemFolders, ...mounts, ...devices]);
  return [
    ...privileges(caller, request.mounts),
    "--unshare-pid",
    ...(request.hostIpc ? [] : ["--unshare-ipc"]),
    ...(request.network ? [] : ["--unshare-net"]),
    ...entries.flatMap(({ kind, path, link }) => {
      if (link !== undefined) return ["--symlink", link, path];
      return kind === "folder" ? ["--dir", path] : ["--ro-bind", join(root, path), path];
    }),
    ...overlays.flatMap(({ option, target }) => [...option, target]),
    ...["--remount-ro", "/", "--chdir", around.workingFolder],
  ];
}

/** In a user namespace root has no power over other users' files, so `sudo gpuenv run` in their folder goes without. */
function privileges({ uid }: Caller, mounts: Mount[]): string[] {
  const isForeign = ({ source }: Mount): boolean => Boolean(statSync(source, { throwIfNoEntry: false })?.uid);
  if (uid !== 0) return ["--unshare-user"];
  const overFiles = ["CAP_DAC_OVERRIDE", "CAP_FOWNER", "CAP_CHOWN"].flatMap((name) => ["--cap-add", name]);
  return [...(mounts.some(isForeign) && mayMount() ? [] : ["--unshare-user"]), "--cap-drop", "ALL", ...overFiles];
}

function mayMount(): boolean {
  const capSysAdmin = 1n << 21n;
  const effective = /^CapEff:\s*(\w+)/m.exec(readFileSync("/proc/self/status", "utf8"))?.[1] ?? "0";
  return (BigInt(`0x${effective}`) & capSysAdmin) !== 0n;
}

export function buildOptions({ root, inputs, busyFolders }: BuildStep): string[] {
  return [
    ...["--unshare-all", "--unshare-user", "--uid", "0", "--gid", "0", "--cap-add", "ALL"],
    // With it a script could make its inputs writable, and some of those become files that images share.
    ...["--cap-drop", "CAP_SYS_ADMIN"],
    ...["--hostname", buildHostName, "--chdir", "/"],
    ...["--bind", root, "/", "--proc", "/proc", "--dev", "/dev", "--ro-bind", inputs, buildInputsPath],
    ...busyFolders.flatMap((folder) => ["--perms", "0755", "--tmpfs", folder]),
  ];
}
