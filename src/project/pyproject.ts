import { parse, TomlError } from "smol-toml";
import * as z from "zod";
import { messageOf, Refusal } from "../base/errors.ts";
import { findNamed } from "../base/known-name.ts";
import { printable } from "../base/printable.ts";
import { normalName, parseRequirement } from "../catalog/python-requirement.ts";
import { type RequirementsFiles, readImportText } from "./requirements-files.ts";

const strings = z.array(z.string());
const poetryTable = z.looseObject({
  version: z.string().default("*"),
  extras: strings.default([]),
  optional: z.boolean().optional(),
  markers: z.string().optional(),
  platform: z.string().optional(),
  python: z.string().optional(),
});
const poetryDependencies = z.record(z.string(), z.union([z.string(), poetryTable, z.array(poetryTable)]));
const pyproject = z.object({
  project: z
    .object({
      name: z.string().optional(),
      dependencies: strings.optional(),
      "optional-dependencies": z.record(z.string(), strings).optional(),
      dynamic: strings.optional(),
    })
    .optional(),
  "dependency-groups": z
    .record(z.string(), z.array(z.string().or(z.object({ "include-group": z.string() }))))
    .optional(),
  tool: z
    .object({
      setuptools: z
        .object({
          dynamic: z.object({ dependencies: z.object({ file: strings.or(z.string()) }).optional() }).optional(),
        })
        .optional(),
      poetry: z
        .object({
          dependencies: poetryDependencies.optional(),
          group: z.record(z.string(), z.object({ dependencies: poetryDependencies.optional() })).optional(),
        })
        .optional(),
      uv: z.object({ sources: z.record(z.string(), z.unknown()).optional() }).optional(),
    })
    .optional(),
});

/** Adds what a pyproject.toml declares, with these of its extras or groups. Its build backend is never run. */
export function readPyproject(file: string, extras: string[], into: RequirementsFiles): void {
  into.requireWithin(file);
  const { project, tool, "dependency-groups": dependencyGroups } = parsed(file);
  const where = `${file}: `;
  const fromPoetry = (table: z.infer<typeof poetryDependencies> = {}): string[] => poetryRequirements(table, where);
  const poetryGroups = Object.entries(tool?.poetry?.group ?? {});
  const groups = new Map<string, () => (string | { "include-group": string })[]>([
    ...poetryGroups.map(([name, group]) => [normalName(name), () => fromPoetry(group.dependencies)] as const),
    ...Object.entries({ ...dependencyGroups, ...project?.["optional-dependencies"] }).map(
      ([name, items]) => [normalName(name), () => items] as const,
    ),
  ]);
  const taken = new Set<string>();
  const takeGroup = (typed: string): void => {
    if (groups.size === 0)
      throw new Refusal("unknown-extra", `${file} has no extras or dependency groups`, { hint: "leave out --extra" });
    const name = findNamed("extra", normalName(typed), [...groups.keys()]);
    if (taken.has(name)) return;
    taken.add(name);
    for (const item of groups.get(name)?.() ?? []) take(item);
  };
  const take = (item: string | { "include-group": string }): void => {
    if (typeof item !== "string") return void takeGroup(item["include-group"]);
    const { name, extras: own = [] } = parseRequirement(item) ?? {};
    // `all = ["this-project[a,b]"]` names other extras, and not a package of that name on the index.
    if (project?.name && name === normalName(project.name)) return void own.forEach(takeGroup);
    if (Object.keys(tool?.uv?.sources ?? {}).some((other) => normalName(other) === name))
      into.warnings.push(`${where}[tool.uv.sources] is left out, so ${name} comes from your own index`);
    into.add(item, where);
  };

  const listedIn = [tool?.setuptools?.dynamic?.dependencies?.file ?? []].flat();
  const declared = project?.dependencies ?? (tool?.poetry?.dependencies && fromPoetry(tool.poetry.dependencies));
  if (!declared && listedIn.length === 0 && project?.dynamic?.includes("dependencies")) {
    throw new Refusal("invalid-requirements", `${file} leaves its dependencies to code, which gpuenv does not run`, {
      hint: "import the requirements.txt that holds them, or name them: gpuenv add pip:NAME",
    });
  }
  for (const path of listedIn) into.include(path, file, where);
  declared?.forEach(take);
  extras.forEach(takeGroup);
}

/** The parser's own words for these do not help. */
const pastingMistakes: [RegExp, string][] = [
  [/^```/, "this line is a Markdown fence; remove it and the closing one"],
  [/\u00a0/, "this line has a no-break space; type a plain one"],
];

function parsed(file: string): z.infer<typeof pyproject> {
  const text = readImportText(file);
  try {
    return pyproject.parse(parse(text));
  } catch (cause) {
    const issue = cause instanceof z.ZodError ? cause.issues[0] : undefined;
    const line = cause instanceof TomlError ? cause.line : undefined;
    const pasted = line && pastingMistakes.find(([pattern]) => pattern.test(text.split("\n")[line - 1] ?? ""))?.[1];
    const problem = issue ? `${issue.path.join(".")}: ${issue.message}` : pasted || messageOf(cause).split("\n")[0];
    throw new Refusal("invalid-requirements", printable(`${file}${line ? `:${line}` : ""}: ${problem}`), {
      hint: "mend the file",
      cause,
    });
  }
}

/** Poetry's own table, from before it took up PEP 621. */
function poetryRequirements(table: z.infer<typeof poetryDependencies>, where: string): string[] {
  return Object.entries(table).flatMap(([name, entries]) =>
    [entries].flat().flatMap((entry) => {
      const fields = poetryTable.parse(typeof entry === "string" ? { version: entry } : entry);
      const { version, extras, optional, markers, platform, python } = fields;
      if (name === "python" || optional) return [];
      if (["git", "path", "url"].some((key) => key in fields)) {
        throw new Refusal(
          "invalid-requirement",
          `${where}${name} is asked for by its address, which a lock cannot hold`,
          {
            hint: "build a wheel (pip wheel), name its folder in PIP_FIND_LINKS, and ask for it by name",
          },
        );
      }
      const conditions = [
        ...(markers ? [`(${markers})`] : []),
        ...(platform ? [`sys_platform == "${platform}"`] : []),
        ...poetryRange(python ?? "*").map((one) => one.replace(/^(\W+)(.*)/, 'python_version $1 "$2"')),
      ];
      return `${name}[${extras.join(",")}]${poetryRange(version).join(",")};${conditions.join(" and ")}`;
    }),
  );
}

/** `^1.2` keeps the first number that is not 0, and `~1.2.3` the first two. A bare version is that one exactly. */
function poetryRange(range: string): string[] {
  return range
    .replace(/(?<=[<>=^~])\s+/g, "")
    .split(/[\s,]+/)
    .filter((part) => part && part !== "*")
    .flatMap((part) => {
      const [, sign, version = ""] = /^([\^~])(\d.*)/.exec(part) ?? [];
      if (!sign) return part.replace(/^=?(?=\d)/, "==");
      const numbers = (/^[\d.]*\d/.exec(version)?.[0] ?? "").split(".").map(Number);
      const place = sign === "~" ? 1 : numbers.findIndex((number) => number > 0);
      const last = place < 0 ? numbers.length - 1 : Math.min(place, numbers.length - 1);
      return [`>=${version}`, `<${[...numbers.slice(0, last), (numbers[last] ?? 0) + 1].join(".")}`];
    });
}
