import { digestOf, keyOf } from "../base/digest.ts";
import { gpuenvVersion, shippedPath } from "../base/installation.ts";
import { readAssets } from "../catalog/assets.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Compilation } from "../catalog/compilation.ts";
import type { Lock } from "../lock/lock.ts";
import type { Plan } from "../plan/plan.ts";
import {
  fakerootGroup,
  type Ingredients,
  type LayerRecipe,
  layerRecipes,
  targetCompilations,
  toolsGroup,
} from "../plan/recipe.ts";
import { groupOf } from "../sources/debian/debian-source.ts";
import type { LockedFile, LockedPackage } from "../sources/debian/locked-packages.ts";
import { aptSources, aptSourcesPath } from "./apt-sources.ts";
import { dpkgConfiguration, dpkgConfigurationName, type Rules } from "./prune-rules.ts";
import { forTarget } from "./target-code.ts";

/** Files for a step's input folder, by path. */
export type Inputs = Record<string, string | Buffer>;

interface StepBase {
  /** The layer's or the compilation's. */
  name: string;
  /** A hash of all that decides the step's tar. */
  key: string;
  /** Such as "installing rusticl". */
  doing: string;
  inputs: Inputs;
  /** The packages that profiles ask for, without what they depend on. */
  wanted: string[];
  packages: LockedPackage[];
}

export interface CompileStep extends StepBase {
  kind: "compile";
  sources: LockedFile[];
  target?: string;
}

export interface InstallStep extends StepBase {
  kind: "install";
  below: InstallStep[];
  compiled: CompileStep[];
  fakeroot: LockedPackage[];
  rules: Rules;
}

export type Step = CompileStep | InstallStep;

/** The step behind each of the image's layers, in order. gpuenv's builder and a Containerfile both run these. */
export function layerSteps(plan: Plan, lock: Lock, catalog: Catalog): Step[] {
  const builder = builderInputs();
  const compileStep = (compilation: Compilation, target?: string): CompileStep =>
    compilationStep(compilation, plan, lock, catalog, target);
  const fakeroot = groupOf(lock, fakerootGroup);
  const installs: InstallStep[] = [];
  for (const [index, shared] of layerRecipes(plan).entries()) {
    const packages = groupOf(lock, shared.name);
    const recipe = forTarget(shared, packages, plan.target, catalog.libraries);
    const inputs = { ...builder, ...installInputs(recipe, index, plan, lock), ...copyInputs(recipe, catalog) };
    const compiled = recipe.compile.map((compilation) => compileStep(compilation));
    const below = [...installs];
    const key = stepKey(
      inputs,
      [...packages, ...fakeroot],
      [...below, ...compiled].map((step) => step.key),
    );
    installs.push({
      kind: "install",
      name: recipe.name,
      key,
      doing: `installing ${recipe.title}`,
      inputs,
      wanted: recipe.packages,
      packages,
      below,
      compiled,
      fakeroot,
      rules: recipe,
    });
  }
  return [...installs, ...targetCompilations(plan).map((compilation) => compileStep(compilation, plan.target))];
}

export function compilationStep(
  compilation: Compilation,
  { suite }: Ingredients,
  lock: Lock,
  catalog: Catalog,
  target?: string,
): CompileStep {
  const { name, assets, patches, prepare = "", script, source, tools } = compilation;
  const inputs = {
    ...builderInputs(),
    ...inFolder("assets/", readAssets(catalog, [...assets, ...patches])),
    "prepare.sh": prepare,
    patches: lines(patches),
    "script.sh": script,
  };
  const packages = [...groupOf(lock, "base"), ...groupOf(lock, toolsGroup(compilation))];
  const sources = lock.sources.find((locked) => locked.name === source?.package)?.files ?? [];
  const key = stepKey(inputs, [...packages, ...sources], [target, suite.prune, suite.keep]);
  return { kind: "compile", name, key, doing: `compiling ${name}`, inputs, wanted: tools, packages, sources, target };
}

let builderScripts: Inputs | undefined;

function builderInputs(): Inputs {
  builderScripts ??= inFolder("", readAssets({ assetFolders: [shippedPath("images")] }, ["builder"]));
  return builderScripts;
}

function installInputs(recipe: LayerRecipe, index: number, { stack }: Plan, lock: Lock): Inputs {
  const rules = dpkgConfiguration(recipe);
  const shared = {
    ...(rules && { [`files/etc/dpkg/dpkg.cfg.d/${dpkgConfigurationName(recipe, index)}`]: rules }),
    hold: lines(recipe.hold.map((name) => `${name} hold`)),
    "setup.sh": recipe.setup ?? "",
  };
  if (recipe.name === "base") return { ...shared, base: "" };
  const date = recipe.name === "stack" ? lock.stackDate : lock.date;
  return { ...shared, icd: stack.icd ?? "", [`files/${aptSourcesPath}`]: aptSources(lock.suite, date) };
}

function copyInputs({ files }: LayerRecipe, catalog: Catalog): Inputs {
  return {
    ...inFolder(
      "assets/",
      readAssets(
        catalog,
        files.map(({ asset }) => asset),
      ),
    ),
    copies: lines(files.map(({ asset, path, executable }) => `${executable ? 755 : 644} ${asset} ${path}`)),
  };
}

function stepKey(inputs: Inputs, files: LockedFile[], rest: unknown): string {
  const contents = Object.entries(inputs).map(([path, content]) => [path, digestOf(content)]);
  return keyOf(
    gpuenvVersion,
    contents,
    files.map(({ sha256 }) => sha256),
    rest,
  );
}

function inFolder(prefix: string, files: { path: string; content: Buffer }[]): Inputs {
  return Object.fromEntries(files.map(({ path, content }) => [prefix + path, content]));
}

function lines(items: string[]): string {
  return items.map((item) => `${item}\n`).join("");
}
