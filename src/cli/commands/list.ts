import type { Command } from "commander";
import * as z from "zod";
import type { Context } from "../../api/context.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { GpuProfile } from "../../catalog/gpu-profile.ts";
import { installableApps, outlookOf } from "../../plan/choose-apps.ts";
import { chooseCard } from "../../plan/choose-card.ts";
import { type CardSupport, evidenceLabel, supportByCard } from "../../plan/support-table.ts";
import type { Outcome } from "../command.ts";
import { table } from "../layout.ts";

const ownFlags = z.object({ gpu: z.string().optional() });

export const examples = ["gpuenv list", "gpuenv list --gpu rx580", "gpuenv list --json"];

export function declare(command: Command): void {
  command.option("--gpu <name>", "one card, with what each stack offers on it");
}

export async function execute(context: Context, flags: unknown): Promise<Outcome> {
  const { gpu: typed } = ownFlags.parse(flags);
  const catalog = await context.catalog();
  const chosen = typed === undefined ? undefined : chooseCard(typed, catalog, await context.host()).gpu;
  const gpus = supportByCard(catalog).filter(({ gfx }) => !chosen || gfx === chosen.gfx);
  const stacks = catalog.stacks.map(({ name, release, suite, summary, notBuilt }) => ({
    name,
    release,
    suite,
    summary,
    built: !notBuilt,
  }));
  const apps = catalog.apps.map((app) => ({
    name: app.name,
    summary: app.summary,
    needs: app.needs,
    installable: !app.notInstalled,
    ...(chosen && app.notInstalled && { outlook: outlookOf(app, chosen)?.fact }),
  }));
  const [one] = chosen ? gpus : [];
  const parts = one && chosen ? [cardText(one), ...outlooksText(catalog, chosen)] : [overviewText(gpus, catalog)];
  return { text: [...parts, legend].join("\n\n"), json: { gpus, stacks, apps } };
}

const legend = [
  "hardware   the kernels have given right results on such a card",
  "simulated  the driver accepts a simulated card of this generation and compiles for it; nothing ran on it",
  "cpu        offered, and only the stack's CPU driver has run; offered: nothing has run",
].join("\n");

function overviewText(gpus: CardSupport[], catalog: Catalog): string {
  const { stacks, apps } = catalog;
  const names = stacks.filter(({ notBuilt }) => !notBuilt).map(({ name }) => name);
  const rows = gpus.map((gpu) => [
    gpu.gfx,
    gpu.example,
    ...names.map((name) => `${evidenceLabel(gpu, name)}${gpu.defaultStack === name ? "*" : ""}`),
  ]);
  const stackRows = stacks.map(({ name, release, summary }) => [name, release, summary]);
  const appRows = installableApps(catalog).map(({ name, summary }) => [name, summary]);
  const absentRows = apps.filter(({ notInstalled }) => notInstalled).map(({ name, summary }) => [name, summary]);
  return [
    `Stacks:\n${table(stackRows, "  ")}`,
    `Apps:\n${table(appRows, "  ")}`,
    `Apps that gpuenv cannot install yet (--with NAME says what works instead):\n${table(absentRows, "  ")}`,
    `Cards (* is the default; list --gpu NAME says more):\n${table([["", "", ...names], ...rows], "  ")}`,
  ].join("\n\n");
}

function cardText(gpu: CardSupport): string {
  const rows = gpu.stacks.flatMap(({ stack, usable, features, apps, reason }) => [
    [stack, evidenceLabel(gpu, stack), usable ? features.join(", ") : (reason ?? "")],
    ...(apps.length > 0 ? [["", "", `apps: ${apps.join(", ")}`]] : []),
  ]);
  const products = gpu.products.join(", ").replace(/(.{1,110}(?:,|$)) ?/g, "  $1\n");
  return `${gpu.gfx} (${gpu.title}):\n${products}\n${table(rows)}`;
}

function outlooksText({ apps }: Catalog, gpu: GpuProfile): string[] {
  const rows = apps.flatMap((app) => (app.notInstalled ? [[app.name, outlookOf(app, gpu)?.fact ?? app.summary]] : []));
  return rows.length > 0 ? [`Apps that gpuenv cannot install yet:\n${table(rows, "  ")}`] : [];
}
