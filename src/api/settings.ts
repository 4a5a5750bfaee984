import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** What gpuenv takes from its environment. An empty variable counts as unset. */
export interface Settings {
  storeFolder: string;
  profilesFolder: string;
  sysroot: string;
  mirror?: string;
  snapshot?: string;
  colour: boolean;
  /** All variables, for those that other tools define: proxies, engine sockets, displays, registry credentials. */
  env: NodeJS.ProcessEnv;
}

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  return {
    storeFolder: resolve(env.GPUENV_HOME || join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "gpuenv")),
    profilesFolder: resolve(
      env.GPUENV_PROFILES || join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "gpuenv/profiles"),
    ),
    sysroot: resolve(env.GPUENV_SYSROOT || "/"),
    mirror: env.GPUENV_MIRROR || undefined,
    snapshot: env.GPUENV_SNAPSHOT || undefined,
    colour: !env.NO_COLOR && env.TERM !== "dumb",
    env,
  };
}
