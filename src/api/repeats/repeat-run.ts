import { utimesSync } from "node:fs";
import { join } from "node:path";
import type { Scope } from "../../base/scope.ts";
import { stillHold } from "../../host/observations.ts";
import { isUntouched } from "../../oci/file-list.ts";
import { scrutinyFor, startInRoot } from "../../runtime/local/start-in-root.ts";
import type { Running } from "../../runtime/runtime.ts";
import { bubblewrap } from "../../runtime/sandbox/bubblewrap.ts";
import { Store } from "../../store/store.ts";
import { type Progress, reporterFor } from "../progress.ts";
import type { Settings } from "../settings.ts";
import type { Repeat } from "./repeat.ts";

/** Starts the command as the recorded one was started, unless something has changed since. */
export async function repeatRun(
  repeat: Repeat,
  command: string[],
  { settings, scope, onProgress }: { settings: Settings; scope: Scope; onProgress(event: Progress): void },
): Promise<Running | undefined> {
  // Held first, so that what is then found in order stays.
  const store = new Store(settings.storeFolder, scope, []);
  const data = settings.dataFolder === settings.storeFolder ? store : new Store(settings.dataFolder, scope, []);
  await store.leaseAll(repeat.leases.cache);
  await data.leaseAll(repeat.leases.data);

  const passed = Object.fromEntries(repeat.passed.map((name) => [name, settings.env[name] ?? ""]));
  const request = { ...repeat.request, command, env: { ...repeat.request.env, ...passed } };
  const [image, kit] = [join(store.root, "roots", repeat.roots.image), join(store.root, "roots", repeat.roots.tools)];
  if (!stillHold(repeat.observations) || !isUntouched(image, scrutinyFor(request)) || !isUntouched(kit))
    return undefined;

  for (const entry of repeat.leases.cache.filter((name) => name.startsWith("uses/")))
    utimesSync(join(store.root, entry), new Date(), new Date());
  for (const message of repeat.messages) onProgress(message);
  const tools = join(kit, "root");
  const services = { store, reporter: reporterFor(onProgress, scope.signal), tools: { folder: async () => tools } };
  return startInRoot(bubblewrap, { root: join(image, "root"), request, streams: "inherit" }, { services, tools });
}
