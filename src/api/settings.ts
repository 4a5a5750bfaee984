import { homedir } from "node:os";
import { resolve } from "node:path";

/** What gpuenv takes from its caller. An empty variable counts as unset. */
export interface Settings {
  cwd: string;
  storeFolder: string;
  profilesFolder: string;
  sysroot: string;
  mirror?: string;
  snapshot?: string;
  stallSeconds?: string;
  /** All variables, for those that other tools define: proxies, engine sockets, displays, registry credentials. */
  env: NodeJS.ProcessEnv;
}

export function readSettings(env: NodeJS.ProcessEnv, cwd: string): Settings {
  const below = (folder: string | undefined, fallback: string, path: string): string =>
    resolve(cwd, folder || resolve(env.HOME || homedir(), fallback), path);
  return {
    cwd,
    storeFolder: resolve(cwd, env.GPUENV_HOME || below(env.XDG_CACHE_HOME, ".cache", "gpuenv")),
    profilesFolder: resolve(cwd, env.GPUENV_PROFILES || below(env.XDG_CONFIG_HOME, ".config", "gpuenv/profiles")),
    sysroot: resolve(cwd, env.GPUENV_SYSROOT || "/"),
    mirror: env.GPUENV_MIRROR || undefined,
    snapshot: env.GPUENV_SNAPSHOT || undefined,
    stallSeconds: env.GPUENV_STALL_SECONDS || undefined,
    env,
  };
}
