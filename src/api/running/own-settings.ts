import { existsSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../base/errors.ts";
import { homePath, type Mount } from "../../runtime/runtime.ts";
import type { Context } from "../context.ts";
import type { Provision } from "./host-folder.ts";
import { parseVolume } from "./volumes.ts";

/** What config.yaml brings. A disk that is unplugged must not stop every command, so a mount that fails is left out. */
export async function ownSettings(context: Context): Promise<Provision> {
  const { volume, dotfiles, env } = await context.userConfig();
  const { home, configFile } = context.settings;
  const leaveOut = (problem: string): Mount[] => {
    context.reporter.warn(`${configFile}: ${problem}, so it is not mounted`);
    return [];
  };
  const homeFiles = (dotfiles ?? []).flatMap((path) => {
    const source = join(home, path);
    if (!existsSync(source)) return leaveOut(`the dotfile ${source} does not exist`);
    return { source, target: join(homePath, path), readOnly: true };
  });
  const volumes = (volume ?? []).flatMap((text) => {
    try {
      return parseVolume(withHomes(text, home), home, "volume");
    } catch (error) {
      if (error instanceof Refusal) return leaveOut(error.message);
      throw error;
    }
  });
  const variables = env ? (await import("../../project/command-keys.ts")).variablesOf(env) : {};
  return { env: variables, mounts: [...homeFiles, ...volumes] };
}

/** `~` is the host's home in the source, and the environment's in the target. */
export function withHomes(volume: string, home: string): string {
  return volume.replace(/:~(?=\/)/, `:${homePath}`).replace(/^~(?=[/:]|$)/, () => home);
}
