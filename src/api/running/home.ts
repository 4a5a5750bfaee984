import { realpathSync } from "node:fs";
import type { Plan } from "../../plan/plan.ts";
import { inherit, rescueEarlierHomes } from "../../store/earlier-homes.ts";
import { filesOfHome, obtainHome } from "../../store/homes.ts";
import type { Context } from "../context.ts";

/** The project's home, or outside projects the user's. It stays the same whatever the card, stack and packages. */
export async function homeFor(context: Context, { gpu, stack, apps, packages }: Plan): Promise<string> {
  const found = await context.project();
  const project = found && realpathSync(found.folder);
  const [cache, data] = [context.store(), context.dataStore()];
  await rescueEarlierHomes(cache, data);
  const entry = await obtainHome(data, project);
  const heir = { project, gfx: gpu.gfx, stack: stack.name, apps: apps.map(({ name }) => name), packages };
  await inherit(entry, heir, cache.root === data.root ? [data] : [data, cache], context.reporter);
  return filesOfHome(entry);
}
