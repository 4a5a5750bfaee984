import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { Refusal } from "../../base/errors.ts";
import type { Mount } from "../../runtime/runtime.ts";
import type { Store } from "../../store/store.ts";
import { cookiesFor } from "./xauthority.ts";

export interface DisplayAccess {
  env: Record<string, string>;
  mounts: Mount[];
  needsHostIpc: boolean;
}

/** Stands in for XDG_RUNTIME_DIR. The host's own also holds the session's bus and agents, and stays outside. */
const sessionPath = "/run/gpuenv-session";

/** What `--gui` passes in: X11, Wayland or both, as the host has them. */
export function displayAccess(host: NodeJS.ProcessEnv, store: Store): DisplayAccess {
  const session = store.scratchPath();
  mkdirSync(session, { mode: 0o700 });
  const [x11, wayland] = [x11Access(host, session), waylandAccess(host)];
  if (!x11 && !wayland) {
    const seen = host.WAYLAND_DISPLAY
      ? `WAYLAND_DISPLAY=${host.WAYLAND_DISPLAY} names no socket`
      : "WAYLAND_DISPLAY is not set";
    const message = `--gui needs a display, but ${seen} and DISPLAY is ${host.DISPLAY ? "not of the form :0" : "not set"}`;
    throw new Refusal("no-display", message, {
      hint: "run it from a desktop session, or over ssh -X",
    });
  }
  return {
    env: { XDG_RUNTIME_DIR: sessionPath, ...x11?.env, ...wayland?.env },
    mounts: [
      { source: session, target: sessionPath, readOnly: false },
      ...(x11?.mounts ?? []),
      ...(wayland?.mounts ?? []),
    ],
    needsHostIpc: x11 !== undefined,
  };
}

type Access = Omit<DisplayAccess, "needsHostIpc">;

function x11Access({ DISPLAY, XAUTHORITY, HOME }: NodeJS.ProcessEnv, session: string): Access | undefined {
  const [, server, number] = /^(.*):(\d+)(?:\.\d+)?$/.exec(DISPLAY ?? "") ?? [];
  if (!DISPLAY || number === undefined) return undefined;
  const authority = XAUTHORITY || join(HOME ?? "/", ".Xauthority");
  const cookies = cookiesFor(existsSync(authority) ? readFileSync(authority) : Buffer.alloc(0), number, hostname());
  writeFileSync(join(session, "Xauthority"), cookies, { mode: 0o600 });
  // A display over TCP, as ssh forwards it, or on an abstract socket is reached through the host's network.
  const socket = `/tmp/.X11-unix/X${number}`;
  const isLocal = (server === "" || server === "unix") && existsSync(socket);
  return {
    env: { DISPLAY, XAUTHORITY: join(sessionPath, "Xauthority") },
    mounts: isLocal ? [{ source: socket, target: socket, readOnly: false }] : [],
  };
}

function waylandAccess({ WAYLAND_DISPLAY, XDG_RUNTIME_DIR }: NodeJS.ProcessEnv): Access | undefined {
  const source = WAYLAND_DISPLAY && resolve(XDG_RUNTIME_DIR ?? "/", WAYLAND_DISPLAY);
  if (!source || !existsSync(source)) return undefined;
  const name = "wayland-0";
  return { env: { WAYLAND_DISPLAY: name }, mounts: [{ source, target: join(sessionPath, name), readOnly: false }] };
}
