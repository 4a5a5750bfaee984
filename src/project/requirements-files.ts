import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import * as z from "zod";
import { Refusal } from "../base/errors.ts";
import { isWithin } from "../base/is-within.ts";
import { printable } from "../base/printable.ts";
import { readText } from "../base/read-document.ts";
import { formatRequirement, type Requirement } from "../catalog/python-requirement.ts";
import { checkedRequirement } from "../plan/python.ts";

export interface Imported {
  requirements: string[];
  /** What the files say and gpuenv does not follow. */
  warnings: string[];
}

export function readImportText(file: string): string {
  const hint = "name a requirements.txt or a pyproject.toml";
  const text = readText(file, { schema: z.unknown(), errorCode: "invalid-requirements", maxBytes: 1 << 20, hint });
  // Python's tools end a line at each of these.
  return text.replace(/\r\n|[\v\f\x85\u2028\u2029]/g, "\n");
}

const ownSettings = "the index is your own choice: name it in PIP_INDEX_URL, PIP_EXTRA_INDEX_URL or PIP_FIND_LINKS";
const ignoredOptions: [RegExp, string | undefined][] = [
  [/^(-i|-f|--index-url|--extra-index-url|--find-links|--no-index|--trusted-host)/, ownSettings],
  [/^((-e|--editable)[\s=]*)?(file:)?\.\/?(\[.*\])?$/, "the project's own folder is mounted, and needs no install"],
  [/^--pre$/, "ask for a pre-release by its version, as in numpy>=2.4.0rc1"],
  [/^--no-binary/, "gpuenv installs wheels alone"],
  [/^--(only-binary|prefer-binary|require-hashes|use-feature)/, undefined],
];

/** Reads pip's requirements files, with those that they include. It runs nothing, and stays below `roots`. */
export class RequirementsFiles {
  readonly warnings: string[] = [];
  private readonly lists = { requirement: [] as Requirement[], constraint: [] as Requirement[] };
  private readonly seen = new Set<string>();
  private hasHashes = false;

  constructor(private readonly roots: string[]) {}

  add(text: string, where: string): void {
    this.lists.requirement.push(checkedRequirement(text, where));
  }

  /** The words in a file go to an index, so a clone must not make it just any file of the host's, as by a link. */
  requireWithin(file: string, subject = file): void {
    const real = existsSync(file) ? realpathSync(file) : undefined;
    if (!real || this.roots.some((root) => existsSync(root) && isWithin(real, realpathSync(root)))) return;
    throw new Refusal("invalid-requirements", `${subject} lies outside the project`, {
      hint: "copy it into the project, or give gpuenv add --from its real path",
    });
  }

  read(file: string, kind: "requirement" | "constraint" = "requirement"): void {
    this.requireWithin(file);
    const lines = readImportText(file).split("\n");
    const identity = `${kind} ${realpathSync(file)}`;
    if (this.seen.has(identity)) return;
    this.seen.add(identity);
    for (let index = 0; index < lines.length; index++) {
      const where = `${file}:${index + 1}: `;
      let line = lines[index] ?? "";
      while (/\\\s*$/.test(line) && !/^\s*#/.test(line)) line = line.replace(/\\\s*$/, "") + (lines[++index] ?? "");
      if (/^(<{7}|={7}|>{7}|```)/.test(line)) {
        const what = line.startsWith("`") ? "a Markdown fence" : "a marker of an unfinished merge";
        throw new Refusal("invalid-requirements", `${where}this line is ${what}`, { hint: "remove it" });
      }
      this.take(line.replace(/(^|\s)#.*/, "").trim(), file, where, kind);
    }
  }

  /** A file that another names. */
  include(path: string, from: string, where: string, kind?: "requirement" | "constraint"): void {
    if (path.includes("://"))
      throw new Refusal("invalid-requirements", `${where}gpuenv fetches no requirements file`, {
        hint: "save it in the project",
      });
    const file = resolve(dirname(from), path);
    this.requireWithin(file, `${where}${JSON.stringify(path)}`);
    this.read(file, kind);
  }

  result(): Imported {
    const { requirement: wanted, constraint: limits } = this.lists;
    const limited = wanted.map((one) => {
      const own = limits.filter(({ name, marker }) => name === one.name && (!marker || marker === one.marker));
      return { ...one, specifiers: [...new Set([one, ...own].flatMap(({ specifiers }) => specifiers))] };
    });
    const unused = limits.filter(
      ({ name, marker }) => !wanted.some((one) => one.name === name && (!marker || marker === one.marker)),
    );
    const warnings = [
      ...this.warnings,
      ...(this.hasHashes ? ["--hash is left out: gpuenv.lock takes the hashes that the index gives"] : []),
      ...(unused.length > 0
        ? [`constraints hold only for what is asked for by name, so these are left out: ${shown(unused)}`]
        : []),
    ];
    return { requirements: [...new Set(limited.map(formatRequirement))], warnings: warnings.map(printable) };
  }

  private take(line: string, file: string, where: string, kind: "requirement" | "constraint"): void {
    if (!line) return;
    const [, option, path = ""] = /^(-[rc]|--requirement|--constraint)[\s=]*["']?(.+?)["']?$/.exec(line) ?? [];
    if (option) return void this.include(path, file, where, /^-+c/.test(option) ? "constraint" : kind);
    const [pattern, reason] = ignoredOptions.find(([pattern]) => pattern.test(line)) ?? [];
    if (reason) this.warnings.push(`${where}${pattern?.exec(line)?.[0]} is left out: ${reason}`);
    if (pattern) return;
    const bare = line.replace(/\s--hash[\s=]\s*\S+/g, "");
    this.hasHashes ||= bare !== line;
    this.lists[kind].push(checkedRequirement(bare, where));
  }
}

function shown(requirements: Requirement[]): string {
  const names = requirements.map(({ name }) => name);
  return [...names.slice(0, 8), ...(names.length > 8 ? [`${names.length - 8} more`] : [])].join(", ");
}
