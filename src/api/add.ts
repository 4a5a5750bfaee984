import { dirname, resolve } from "node:path";
import { Refusal } from "../base/errors.ts";
import { editsFrom, nearNames } from "../base/near-names.ts";
import { listOf } from "../base/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { parseRequirement } from "../catalog/python-requirement.ts";
import { RequirementsFiles } from "../project/requirements-files.ts";
import { UnknownPackage } from "../sources/debian/resolve-groups.ts";
import { readWheelKnowledge } from "../sources/pypi/wheel-knowledge.ts";
import type { Context } from "./context.ts";
import { editProject, type Lists, listKeys, meaningOf, subjectOf } from "./edit-project.ts";
import type { Options } from "./options.ts";
import { requireProject } from "./project-locks.ts";
import type { EditResult, ProjectItem } from "./project-results.ts";
import { typedItems } from "./typed-items.ts";

/** No package of Debian's or PyPI's ends so. */
const isFileName = (name: string): boolean => /\.(txt|toml|in)$/i.test(name);

export async function add(
  context: Context,
  { names = [], from, extra = [], ...options }: Options<"add">,
): Promise<EditResult> {
  const catalog = await context.catalog();
  const files = [
    ...(from === undefined ? [] : [from]),
    ...names.filter(isFileName).map((name) => name.replace(/^pip:/, "")),
  ];
  const typed = typedItems(
    names.filter((name) => !isFileName(name)),
    catalog,
  );
  if (typed.length + files.length === 0) {
    throw new Refusal("usage", "nothing to add", {
      hint: "name an app, a Debian package or pip:REQUIREMENT, or a requirements.txt or pyproject.toml",
    });
  }
  const items = [...(await imported(context, files, extra)), ...typed];
  try {
    const result = await editProject(context, options, (lists) => withItems(lists, items, catalog));
    for (const warning of await lookAlikes(result.added)) context.reporter.warn(warning);
    return result;
  } catch (error) {
    const isGuessed =
      error instanceof UnknownPackage && typed.some(({ name, isGuess }) => isGuess && name === error.wanted);
    throw isGuessed ? await unknownName(error, catalog) : error;
  }
}

async function imported(context: Context, files: string[], extras: string[]): Promise<ProjectItem[]> {
  const { folder } = await requireProject(context);
  const isToml = (file: string): boolean => /\.toml$/i.test(file);
  if (extras.length > 0 && !files.some(isToml))
    throw new Refusal("usage", "--extra chooses among the extras of a pyproject.toml", {
      hint: "add --from pyproject.toml",
    });
  const paths = files.map((file) => resolve(context.settings.cwd, file));
  const reader = new RequirementsFiles([folder, ...paths.map((path) => dirname(path))]);
  for (const path of paths) {
    if (!isToml(path)) reader.read(path);
    else
      (await import("../project/pyproject.ts")).readPyproject(
        path,
        extras.flatMap((text) => text.split(",")),
        reader,
      );
  }
  const { requirements, warnings } = reader.result();
  for (const warning of warnings) context.reporter.warn(warning);
  if (files.length > 0 && requirements.length === 0) {
    throw new Refusal(
      "invalid-requirements",
      `${listOf(paths, "and")} ${paths.length > 1 ? "name" : "names"} no package`,
      {
        hint: files.some(isToml)
          ? "--extra NAME takes an extra or a dependency group"
          : "write one requirement on each line",
      },
    );
  }
  return requirements.map((name) => ({ key: "pip", name }));
}

/** A requirement takes the place of those for the same package. A bare name leaves them as they are. */
function withItems(lists: Lists, items: ProjectItem[], catalog: Catalog): Lists {
  const entries = listKeys.map((key) => {
    const [subject, meaning] = [
      (name: string) => subjectOf({ key, name }, catalog),
      (name: string) => meaningOf({ key, name }, catalog),
    ];
    const saysMore = (name: string): boolean => key === "pip" && parseRequirement(name)?.name !== name;
    const fresh = [...new Set(items.filter((item) => item.key === key).map(({ name }) => name))].filter(
      (name) => saysMore(name) || !lists[key].some((old) => subject(old) === subject(name)),
    );
    const spelt = (name: string): string => lists[key].find((old) => meaning(old) === name) ?? name;
    const inPlace = lists[key].flatMap((old) => {
      const successors = fresh.filter((name) => subject(name) === subject(old));
      return successors.length > 0 ? successors.map(spelt) : old;
    });
    return [key, [...new Set([...inPlace, ...fresh.map(spelt)])]];
  });
  return Object.fromEntries(entries);
}

/** Anybody may publish under a well-known name's misspelling, so resolving does not catch every slip. */
async function lookAlikes(added: ProjectItem[]): Promise<string[]> {
  const names = added.flatMap(({ key, name }) => (key === "pip" && parseRequirement(name)?.name) || []);
  if (names.length === 0) return [];
  const { wellKnown, otherNames } = await readWheelKnowledge();
  return names.flatMap((name) => {
    const editsTo = editsFrom(name);
    const meant = Object.hasOwn(otherNames, name) ? otherNames[name] : wellKnown.find((one) => editsTo(one) <= 1);
    if (!meant || wellKnown.includes(name)) return [];
    return `pip:${name} is another package than pip:${meant}; if you meant that, run gpuenv remove pip:${name} first`;
  });
}

async function unknownName({ wanted, near, suite }: UnknownPackage, { apps, stacks }: Catalog): Promise<Refusal> {
  const message = `${JSON.stringify(wanted)} is neither an app nor a package of Debian ${suite}`;
  if (stacks.some(({ name }) => name === wanted))
    return new Refusal("unknown-package", message, { hint: `it is a stack: write stack: ${wanted} in gpuenv.yaml` });
  const { wellKnown, otherNames } = await readWheelKnowledge();
  const python = Object.hasOwn(otherNames, wanted) ? [otherNames[wanted]] : nearNames(wanted, wellKnown).slice(0, 1);
  const appNames = apps.map(({ name }) => name);
  const isKnown = python[0] === wanted || Object.hasOwn(otherNames, wanted);
  const guesses = [...nearNames(wanted, appNames), ...python.map((name) => `pip:${name}`), ...(isKnown ? [] : near)];
  const aside = python.length > 0 ? "" : " A Python package is written pip:NAME";
  const hint =
    guesses.length > 0
      ? `did you mean ${listOf([...new Set(guesses)].slice(0, 5), "or")}?${aside}`
      : `for a Python package, write pip:${wanted}; gpuenv list shows the apps`;
  return new Refusal("unknown-package", message, { hint });
}
