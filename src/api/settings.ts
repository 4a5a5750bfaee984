import { homedir } from "node:os";
import { resolve } from "node:path";
import { shippedPath } from "../base/installation.ts";

/** What gpuenv takes from its caller. An empty variable counts as unset. */
export interface Settings {
  cwd: string;
  /** The user's home folder on the host. */
  home: string;
  /** Where the search for a project begins. Missing where the user wants none. */
  projectFolder?: string;
  storeFolder: string;
  /** For what no download brings back. */
  dataFolder: string;
  profilesFolder: string;
  sysroot: string;
  configFile: string;
  mirror?: string;
  /** The file that lists public mirrors, unless the list is turned off. */
  mirrorList?: string;
  snapshot?: string;
  stallSeconds?: string;
  /** All variables, for those that other tools define: proxies, engine sockets, displays, registry credentials. */
  env: NodeJS.ProcessEnv;
}

export function readSettings(env: NodeJS.ProcessEnv, cwd: string): Settings {
  const home = resolve(cwd, env.HOME || homedir());
  const below = (folder: string | undefined, fallback: string, path: string): string =>
    resolve(cwd, folder || resolve(home, fallback), path);
  const mirrorList = env.GPUENV_MIRROR_LIST || shippedPath("profiles/mirrors/debian.yaml");
  return {
    cwd,
    home,
    projectFolder: env.GPUENV_PROJECT === "off" ? undefined : resolve(cwd, env.GPUENV_PROJECT || "."),
    storeFolder: resolve(cwd, env.GPUENV_HOME || below(env.XDG_CACHE_HOME, ".cache", "gpuenv")),
    dataFolder: resolve(cwd, env.GPUENV_HOME || below(env.XDG_DATA_HOME, ".local/share", "gpuenv")),
    profilesFolder: resolve(cwd, env.GPUENV_PROFILES || below(env.XDG_CONFIG_HOME, ".config", "gpuenv/profiles")),
    sysroot: resolve(cwd, env.GPUENV_SYSROOT || "/"),
    configFile: resolve(cwd, env.GPUENV_CONFIG || below(env.XDG_CONFIG_HOME, ".config", "gpuenv/config.yaml")),
    mirror: env.GPUENV_MIRROR || undefined,
    mirrorList: mirrorList === "off" ? undefined : resolve(cwd, mirrorList),
    snapshot: env.GPUENV_SNAPSHOT || undefined,
    stallSeconds: env.GPUENV_STALL_SECONDS || undefined,
    env,
  };
}
