import { isInstallable, outlookOf } from "../plan/choose-apps.ts";
import { chooseCard } from "../plan/choose-card.ts";
import { supportByCard } from "../plan/support-table.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { ListResult } from "./results.ts";

export async function list(context: Context, { gpu }: Options<"list">): Promise<ListResult> {
  const catalog = await context.catalog();
  const chosen = gpu === undefined ? undefined : chooseCard(gpu, catalog, await context.host()).gpu;
  return {
    gpus: supportByCard(catalog).filter(({ gfx }) => !chosen || gfx === chosen.gfx),
    stacks: catalog.stacks.map(({ name, release, suite, summary, notBuilt }) => ({
      name,
      release,
      suite,
      summary,
      built: !notBuilt,
    })),
    apps: catalog.apps.map((app) => ({
      name: app.name,
      summary: app.summary,
      needs: [...new Set([...app.needs, ...app.prefers])],
      installable: isInstallable(app, chosen),
      outlook: chosen && outlookOf(app, chosen)?.fact,
    })),
  };
}
