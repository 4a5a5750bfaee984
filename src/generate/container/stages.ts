import { dpkgConfiguration, dpkgConfigurationName } from "../../build/prune-rules.ts";
import type { Compilation } from "../../catalog/compilation.ts";
import { groupOf, type Lock } from "../../lock/lock.ts";
import { sourceDateEpoch } from "../../oci/file-time.ts";
import type { Plan } from "../../plan/plan.ts";
import { type LayerRecipe, layerRecipes, targetCompilations, toolsGroup } from "../../plan/recipe.ts";
import type { LockedFile } from "../../sources/debian/locked-packages.ts";

/** Holds all that the Containerfile copies. */
export const contextFolder = "gpuenv-build";

/** Part of the template's view, with what it reads from `contextFolder`. */
export interface Part {
  view: object;
  /** By path. An empty text is a file too. */
  texts: [string, string][];
  assets: string[];
}

/** The base, a stage for each compilation, and the stage with the other layers: the builder's steps, in its order. */
export function stagesOf(plan: Plan, lock: Lock): Part[] {
  const recipes = layerRecipes(plan);
  const layers = recipes.map((recipe, index) => layerPart(recipe, index, lock));
  const forTarget = targetCompilations(plan);
  const targetLayers = forTarget.map((compilation) => ({
    view: { summary: `Compiled for ${plan.target}.`, compiled: [stageName(compilation)] },
    texts: [],
    assets: [],
  }));
  const compileStages = new Map([
    ...recipes.flatMap(({ compile }) => compile).map((item) => [item.name, compileStage(item, lock)] as const),
    ...forTarget.map((item) => [item.name, compileStage(item, lock, plan.target)] as const),
  ]);
  return [
    installStage({}, layers.slice(0, 1)),
    ...compileStages.values(),
    installStage({ name: "system", purpose: "The image's files." }, [...layers.slice(1), ...targetLayers]),
  ];
}

function installStage(heading: object, layers: Part[]): Part {
  return {
    view: { ...heading, layers: layers.map(({ view }) => view) },
    texts: layers.flatMap(({ texts }) => texts),
    assets: layers.flatMap(({ assets }) => assets),
  };
}

function layerPart(recipe: LayerRecipe, index: number, lock: Lock): Part {
  const folder = recipe.name.replace(":", "-");
  const rules = dpkgConfiguration(recipe);
  const pathsWith = (executable: boolean): string[] =>
    recipe.files.filter((file) => file.executable === executable).map(({ path }) => path);
  const modes = [
    { mode: 755, paths: pathsWith(true) },
    { mode: 644, paths: pathsWith(false) },
  ];
  return {
    view: {
      summary: [recipe.title, versionsOf(recipe.packages, lock)].filter(Boolean).join(": "),
      folder,
      rules: rules && dpkgConfigurationName(recipe, index),
      compiled: recipe.compile.map(stageName),
      copies: recipe.files.map(({ asset, path }) => ({ source: `${contextFolder}/assets/${asset}`, target: path })),
      modes: modes.filter(({ paths }) => paths.length > 0),
      hold: recipe.hold,
      hasSetup: Boolean(recipe.setup),
    },
    texts: [
      [`${folder}/packages.txt`, fileList(groupOf(lock, recipe.name))],
      ...textsIn(folder, { "prune.cfg": rules, "setup.sh": recipe.setup }),
    ],
    assets: recipe.files.map(({ asset }) => asset),
  };
}

function compileStage(compilation: Compilation, lock: Lock, target?: string): Part {
  const { name, tools, source, patches, prepare, script } = compilation;
  const folder = stageName(compilation);
  const locked = lock.sources.find((candidate) => candidate.name === source?.package);
  const assets = [...compilation.assets, ...patches];
  const from = locked ? ` from ${locked.name} ${locked.version}` : "";
  return {
    view: {
      name: folder,
      purpose: `Compiles ${name}${from}. Its tools stay in this stage: ${versionsOf(tools, lock)}`,
      compilation: {
        folder,
        target,
        sourceDateEpoch,
        hasSources: locked !== undefined,
        hasPrepare: prepare !== undefined,
        assets: assets.map((path) => ({ source: `${contextFolder}/assets/${path}`, target: `/gpuenv/assets/${path}` })),
        patches: patches.map((path) => `/gpuenv/assets/${path}`),
      },
    },
    texts: [
      [`${folder}/packages.txt`, fileList(groupOf(lock, toolsGroup(compilation)))],
      ...textsIn(folder, { "sources.txt": fileList(locked?.files ?? []), "prepare.sh": prepare, "script.sh": script }),
    ],
    assets,
  };
}

function stageName({ name }: Compilation): string {
  return `compile-${name}`;
}

function versionsOf(names: string[], { groups }: Lock): string {
  const locked = Object.values(groups).flat();
  return [...new Set(names)]
    .map((name) => [name, locked.find((item) => item.name === name)?.version].filter(Boolean).join("="))
    .join(", ");
}

/** The lock's schema keeps spaces out of these fields. */
function fileList(files: LockedFile[]): string {
  return files.map(({ sha256, archive, path }) => `${sha256} ${archive} ${path}\n`).join("");
}

function textsIn(folder: string, texts: Record<string, string | undefined>): [string, string][] {
  return Object.entries(texts).flatMap(([name, text]) => (text ? [[`${folder}/${name}`, `${text.trimEnd()}\n`]] : []));
}
