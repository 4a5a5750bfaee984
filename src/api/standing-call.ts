import { shippedPath } from "../base/installation.ts";
import type { StandingCall } from "../generate/kind.ts";
import type { Context } from "./context.ts";
import { flagOf, type OptionTable, optionTables, type RunningOptions } from "./options.ts";
import { parsePort } from "./running/ports.ts";
import { parseVariables } from "./running/variables.ts";
import { parseVolume, volumeText } from "./running/volumes.ts";

/** These say where gpuenv's own files are. A menu or systemd starts it with none of the shell's variables. */
const places = {
  GPUENV_HOME: "storeFolder",
  GPUENV_PROFILES: "profilesFolder",
  GPUENV_CONFIG: "configFile",
} as const;
const passedOn = ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "GPUENV_SAFE_FOLDERS"];

/** How a launcher or a service gets the environment that these options give here and now, from any folder. */
export async function standingCall(context: Context, options: RunningOptions): Promise<StandingCall> {
  const { settings, reporter } = context;
  // Mistakes show now, and not in a log at the next login.
  parseVariables(options.env ?? [], {});
  options.port?.forEach(parsePort);
  const hasLogin = /^\w+:\/\/[^/]*@/.test(options.mirror ?? "");
  if (hasLogin)
    reporter.warn("--mirror holds a login, so it is left out; gpuenv config set mirror keeps it for you alone");
  const values: Record<string, unknown> = {
    ...options,
    mirror: hasLogin ? undefined : options.mirror,
    volume: options.volume?.map((text) => volumeText(parseVolume(text, settings.cwd))),
  };
  const table: OptionTable = optionTables.shell;
  const flags = Object.keys(table).flatMap((key) =>
    [values[key] ?? []].flat().flatMap((value) => {
      if (typeof value === "boolean") return value ? [flagOf(key)] : [];
      return [flagOf(key), String(value)];
    }),
  );
  const variables = [
    ...Object.entries(places).map(([name, key]) => [name, settings.env[name] && settings[key]]),
    ...passedOn.map((name) => [name, settings.env[name]]),
    // A project in the folder that it is called from must have no say.
    ["GPUENV_PROJECT", (await context.project())?.folder ?? "off"],
  ];
  return {
    program: [process.execPath, shippedPath("dist", "gpuenv.js")],
    flags,
    variables: Object.fromEntries(variables.filter(([, value]) => value)),
  };
}
