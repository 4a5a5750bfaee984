import { Refusal } from "../base/errors.ts";
import { nearNames } from "../base/near-names.ts";
import { listOf } from "../base/wording.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Lock } from "../lock/lock.ts";
import { chainsIn } from "../sources/pypi/pypi-source.ts";
import type { Context } from "./context.ts";
import { editProject, type Lists, listKeys, subjectOf } from "./edit-project.ts";
import type { Options } from "./options.ts";
import { requireProject } from "./project-locks.ts";
import type { EditResult, ProjectItem } from "./project-results.ts";
import { spelling, type TypedItem, typedItems } from "./typed-items.ts";

export async function remove(context: Context, { names, ...options }: Options<"remove">): Promise<EditResult> {
  const [catalog, { path, lock }] = [await context.catalog(), await requireProject(context)];
  const typed = typedItems(names, catalog);
  if (typed.length === 0)
    throw new Refusal("usage", "nothing to remove", { hint: "name an app, a Debian package or pip:NAME" });
  return editProject(context, options, (lists) => {
    const listed = listKeys.flatMap((key) => lists[key].map((name) => ({ key, name })));
    const going = typed.flatMap((item) => {
      const found = matches(item, listed, catalog);
      if (found.length > 0) return found;
      const known = listed.map((one) => spelling({ key: one.key, name: subjectOf(one, catalog) }));
      throw notListed({ ...item, name: subjectOf(item, catalog) }, known, path, lock?.environments ?? []);
    });
    const staying = listed.filter((item) => !going.includes(item));
    const namesOf = (key: ProjectItem["key"]): string[] =>
      staying.filter((one) => one.key === key).map(({ name }) => name);
    return { with: namesOf("with"), package: namesOf("package"), pip: namesOf("pip") } satisfies Lists;
  });
}

/** A name with no prefix is looked for among the apps, then Debian's packages, then Python's. */
function matches(item: TypedItem, listed: ProjectItem[], catalog: Catalog): ProjectItem[] {
  const inList = (key: ProjectItem["key"]): ProjectItem[] => {
    const subject = subjectOf({ key, name: item.typed }, catalog);
    return listed.filter((one) => one.key === key && subjectOf(one, catalog) === subject);
  };
  return (item.isGuess ? listKeys : [item.key]).map(inList).find((found) => found.length > 0) ?? [];
}

function notListed(item: ProjectItem, known: string[], path: string, locks: Lock[]): Refusal {
  const chain = locks.flatMap(({ python }) => (python && chainsIn(python).get(item.name)) ?? []);
  const isLocked = locks.some(({ groups }) =>
    Object.values(groups)
      .flat()
      .some(({ name }) => name === item.name),
  );
  const near = nearNames(item.name, known, (name) => name.replace(/^pip:/, ""));
  const hints: [unknown, string][] = [
    [chain[0] && chain[0] !== item.name, `it is there because pip:${chain[0]} needs it`],
    [
      chain[0] || (item.key === "package" && isLocked),
      "it is there because the stack, an app or another package needs it",
    ],
    [near[0], `did you mean ${listOf(near, "or")}?`],
    [known[0], `it has ${listOf([...new Set(known)], "and")}`],
  ];
  return new Refusal("not-in-project", `${path} does not ask for ${spelling(item)}`, {
    hint: hints.find(([applies]) => applies)?.[1] ?? "it has no apps or packages",
  });
}
