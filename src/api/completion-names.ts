import * as z from "zod";
import { readDocument } from "../base/read-document.ts";
import { identifyName } from "../catalog/cards/identify-name.ts";
import { soleCard } from "../catalog/cards/known-card.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { featureNames } from "../catalog/names.ts";
import { parseRequirement } from "../catalog/python-requirement.ts";
import { entriesOf } from "../host/system-files.ts";
import { installableApps } from "../plan/choose-apps.ts";
import { locateProjectFile, requestFrom } from "../project/project.ts";
import type { Context } from "./context.ts";

export interface Candidate {
  word: string;
  summary?: string;
}

export const named = (words: readonly string[] = []): Candidate[] => words.map((word) => ({ word }));

/** The names that an option, or a command's operand, takes, where the profiles or the project hold them. */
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
    case "task name":
      return named(Object.keys((await projectNames(context)).tasks ?? {}));
    case "need":
      return named(featureNames);
    case "pip":
      return named(await wellKnownWheels());
    case "export name":
      return (await Promise.all(["task", "with"].map((one) => namesFor(context, one, typed)))).flatMap(
        (all) => all ?? [],
      );
    case "add names":
      return [
        ...installableApps(await context.catalog()).map(described),
        ...named(typed.startsWith("pip:") ? (await wellKnownWheels()).map((name) => `pip:${name}`) : []),
        ...named(
          entriesOf(context.settings.cwd).filter((file) => /^(requirements.*\.(txt|in)|pyproject\.toml)$/.test(file)),
        ),
      ];
    case "remove names":
      return listedNames(context);
    case "config key":
      return named((await import("../project/user-config.ts")).settingNames);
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

async function wellKnownWheels(): Promise<string[]> {
  return (await (await import("../sources/pypi/wheel-knowledge.ts")).readWheelKnowledge()).wellKnown;
}

async function listedNames(context: Context): Promise<Candidate[]> {
  const { pip, ...lists } = await projectNames(context);
  const { apps, packages } = requestFrom([lists]);
  const wheels = [pip ?? []].flat().flatMap((text) => parseRequirement(text)?.name ?? []);
  return named([...apps, ...packages, ...new Set(wheels.map((name) => `pip:${name}`))]);
}

const list = z.array(z.string()).or(z.string()).nullish().catch(null);
const namingKeys = z.object({
  tasks: z.record(z.string(), z.unknown()).nullish(),
  with: list,
  package: list,
  pip: list,
});

/** It reads these keys alone, so a mistake in another does not matter. */
async function projectNames(context: Context): Promise<z.infer<typeof namingKeys>> {
  const { projectFolder } = context.settings;
  const file = projectFolder && (await locateProjectFile(projectFolder, context.trust()));
  if (!file) return {};
  const hint = "tasks maps names to commands";
  return readDocument(file, {
    schema: namingKeys,
    plainText: true,
    errorCode: "invalid-project",
    maxBytes: 64 * 1024,
    hint,
  });
}
