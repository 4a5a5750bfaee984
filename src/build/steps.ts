import { digestOf, keyOf } from "../base/digest.ts";
import { shippedPath } from "../base/installation.ts";
import { readAssets } from "../catalog/assets.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Compilation } from "../catalog/compilation.ts";
import type { Lock } from "../lock/lock.ts";
import type { Plan } from "../plan/plan.ts";
import { wheelCompilations } from "../plan/python.ts";
import {
  fakerootGroup,
  type Ingredients,
  type LayerRecipe,
  layerRecipes,
  resolverRecipe,
  targetCompilations,
  toolsGroup,
} from "../plan/recipe.ts";
import { borrowedBy, groupOf } from "../sources/debian/debian-source.ts";
import type { DebianPart, LockedFile, LockedPackage } from "../sources/debian/locked-packages.ts";
import type { LockedWheel } from "../sources/pypi/locked-wheels.ts";
import type { PythonLock } from "../sources/pypi/pypi-client.ts";
import { aptSources, aptSourcesPath } from "./apt-sources.ts";
import { builderDigest } from "./builder-digest.ts";
import { dpkgConfiguration, dpkgConfigurationName, type Rules } from "./prune-rules.ts";
import { forTarget } from "./target-code.ts";
import { withTrimsInForce } from "./trimming.ts";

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

/** `path` is the file's name. `lock` holds it. */
export type WheelFile = LockedWheel & { path: string; lock: PythonLock };

export interface CompileStep extends StepBase {
  kind: "compile";
  sources: (LockedFile | WheelFile)[];
  target?: string;
}

export interface InstallStep extends StepBase {
  kind: "install";
  below: InstallStep[];
  compiled: CompileStep[];
  fakeroot: LockedPackage[];
  rules: Rules;
  /** A `setup` may change a library, which it could not do through a link. */
  mayLend: boolean;
}

export type Step = CompileStep | InstallStep;

/** The step behind each of the image's layers, in order. gpuenv's builder and a Containerfile both run these. */
export function layerSteps(plan: Plan, lock: Lock, catalog: Catalog): Step[] {
  const compileStep = (compilation: Compilation, target?: string): CompileStep =>
    compilationStep(compilation, plan, lock, catalog, target);
  const recipes = withTrimsInForce(layerRecipes(plan), lock).map((shared) =>
    forTarget(shared, groupOf(lock, shared.name), plan.target, catalog.libraries),
  );
  return [
    ...installSteps(recipes, plan, lock, catalog),
    ...wheelCompilations(plan).map((compilation) => withWheels(compileStep(compilation), lock)),
    ...targetCompilations(plan).map((compilation) => compileStep(compilation, plan.target)),
  ];
}

/** The layers of the image that resolves Python packages. It has no driver, whatever the stack. */
export function resolverSteps(ingredients: Ingredients, lock: DebianPart, catalog: Catalog): Step[] {
  const recipes = [...layerRecipes(ingredients).slice(0, 1), resolverRecipe];
  // The date would only reach apt's sources, and make the layer anew for each lock.
  const undated = { ...lock, date: "00000000T000000Z" };
  return installSteps(recipes, { ...ingredients, stack: { ...ingredients.stack, icd: undefined } }, undated, catalog);
}

function installSteps(recipes: LayerRecipe[], plan: Ingredients, lock: DebianPart, catalog: Catalog): InstallStep[] {
  const builder = builderInputs();
  const fakeroot = groupOf(lock, fakerootGroup);
  const installs: InstallStep[] = [];
  for (const [index, recipe] of recipes.entries()) {
    const inputs = { ...builder, ...installInputs(recipe, index, plan, lock), ...copyInputs(recipe, catalog) };
    const packages = groupOf(lock, recipe.name);
    const compiled = recipe.compile.map((compilation) => compilationStep(compilation, plan, lock, catalog));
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
      rules: { prune: [...recipe.prune, ...recipe.trim.flatMap(({ files }) => files)], keep: recipe.keep },
      mayLend: index > 0 && !recipe.setup?.trim(),
    });
  }
  return installs;
}

function withWheels(step: CompileStep, { python, ...debian }: Lock): CompileStep {
  if (!python) throw new Error("the lock has no Python packages");
  const list = lines(python.wheels.map(({ name, version, sha256 }) => `${name}==${version} --hash=sha256:${sha256}`));
  const sources = python.wheels.map((wheel) => ({ ...wheel, path: wheel.file, lock: { ...debian, python } }));
  const key = keyOf(
    step.key,
    list,
    sources.map(({ path }) => path),
  );
  return { ...step, key, doing: "installing Python packages", inputs: { ...step.inputs, "wheels.txt": list }, sources };
}

export function compilationStep(
  compilation: Compilation,
  { suite }: Ingredients,
  lock: DebianPart,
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
  const sourceFiles = lock.sources.find((locked) => locked.name === source?.package)?.files ?? [];
  const sources = [...sourceFiles, ...borrowedBy(lock, compilation)];
  const key = stepKey(inputs, [...packages, ...sources], [target, suite.prune, suite.keep]);
  return { kind: "compile", name, key, doing: `compiling ${name}`, inputs, wanted: tools, packages, sources, target };
}

let builderScripts: Inputs | undefined;

function builderInputs(): Inputs {
  builderScripts ??= inFolder("", readAssets({ assetFolders: [shippedPath("images")] }, ["builder"]));
  return builderScripts;
}

function installInputs(recipe: LayerRecipe, index: number, { stack }: Ingredients, lock: DebianPart): Inputs {
  const rules = dpkgConfiguration(recipe);
  const shared = {
    ...(rules && { [`files/etc/dpkg/dpkg.cfg.d/${dpkgConfigurationName(recipe, index)}`]: rules }),
    hold: lines(recipe.hold.map((name) => `${name} hold`)),
    trim: lines(recipe.trim.flatMap(({ files }) => files)),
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
    builderDigest(),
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
