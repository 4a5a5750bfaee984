import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../settings.ts";
import type { HostFolder, Provision } from "./host-folder.ts";

/** Most images have no time zones of their own. */
const zonesPath = "/run/gpuenv-zoneinfo";

/** The host's time zone, by its name where it has one: Node.js and Java read no file that TZ names. */
export function hostTimeZone({ env, sysroot }: Settings, folder: HostFolder): Provision {
  const setting = env.TZ?.replace(/^:/, "") ?? join(sysroot, "etc/localtime");
  const file = setting.startsWith("/") && existsSync(setting) ? realpathSync.native(setting) : undefined;
  const [, zones, name] = /^(.*\/zoneinfo)\/(?:posix\/)?(.+)$/.exec(file ?? "") ?? [];
  if (file && !name) return { env: { TZ: `:${folder.write("localtime", readFileSync(file))}` }, mounts: [] };
  const zone = name ?? (setting.startsWith("/") ? "" : setting);
  if (/^((Etc\/)?UTC)?$/.test(zone)) return { env: {}, mounts: [] };
  const source = [zones, env.TZDIR, "/usr/share/zoneinfo", "/etc/zoneinfo"].find(
    (candidate) => candidate && existsSync(join(candidate, zone)),
  );
  // A rule such as CET-1CEST needs no file.
  if (!source) return { env: { TZ: zone }, mounts: [] };
  return { env: { TZ: zone, TZDIR: zonesPath }, mounts: [{ source, target: zonesPath, readOnly: true }] };
}
