import * as z from "zod";
import { readDocument } from "../base/read-document.ts";
import { identifyName } from "../catalog/cards/identify-name.ts";
import { soleCard } from "../catalog/cards/known-card.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { featureNames } from "../catalog/names.ts";
import { installableApps } from "../plan/choose-apps.ts";
import { locateProjectFile } from "../project/project.ts";
import type { Context } from "./context.ts";

export interface Candidate {
  word: string;
  summary?: string;
}

/** The names that an option takes, where the profiles hold them. */
export async function namesFor(context: Context, key: string, typed: string): Promise<Candidate[] | undefined> {
  const described = ({ name, summary }: { name: string; summary: string }): Candidate => ({ word: name, summary });
  switch (key) {
    case "gpu":
      return cardNames(await context.catalog(), typed);
    case "stack":
      return (await context.catalog()).stacks.filter(({ notBuilt }) => !notBuilt).map(described);
    case "with":
      return installableApps(await context.catalog()).map(described);
    case "task":
      return taskNames(context);
    case "need":
      return featureNames.map((word) => ({ word }));
    default:
      return undefined;
  }
}

/** Targets, chips and products, each as one word that `--gpu` takes for that card. */
function cardNames(catalog: Catalog, typed: string): Candidate[] {
  const names = catalog.gpus.flatMap((gpu) => {
    const products = gpu.chips.flatMap((chip) => [chip.name, ...chip.products]);
    const words = products.flatMap((name) =>
      [name.replace(/^Radeon (?!VII)/, ""), name.replace(/^Radeon RX (?=Vega)/, "")]
        .filter((short, index) => index === 0 || short !== name)
        .map((short) => ({ word: short.toLowerCase().replace(/[^a-z0-9]/g, ""), summary: name })),
    );
    return [{ word: gpu.gfx, summary: gpu.title }, ...words]
      .filter(({ word }) => word.startsWith(typed))
      .filter(({ word }) => soleCard(identifyName(word, catalog))?.gpu === gpu);
  });
  return [...new Map(names.map((name) => [name.word, name])).values()];
}

/** It reads that key alone, so a mistake in another does not matter. */
export async function taskNames(context: Context): Promise<Candidate[]> {
  const file = await locateProjectFile(context.settings.cwd, context.trust());
  if (!file) return [];
  const { tasks } = await readDocument(file, {
    schema: z.object({ tasks: z.record(z.string(), z.unknown()).nullish() }),
    errorCode: "invalid-project",
    maxBytes: 64 * 1024,
    hint: "tasks maps names to commands",
  });
  return Object.keys(tasks ?? {}).map((word) => ({ word }));
}
