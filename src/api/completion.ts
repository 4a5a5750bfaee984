import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { shippedPath } from "../base/installation.ts";
import { kinds } from "../generate/kind-table.ts";
import { commandSummaries } from "./command-summaries.ts";
import { type Candidate, named, namesFor } from "./completion-names.ts";
import { Context } from "./context.ts";
import { flagOf, type Option, type Options, type OptionTable, optionTables } from "./options.ts";
import type { CompletionResult } from "./results.ts";
import { readSettings } from "./settings.ts";

/** The script holds no names. It asks with `words` each time, and so keeps up with profiles, projects and releases. */
export async function completion(context: Context, { shell, words }: Options<"completion">): Promise<CompletionResult> {
  const script = readFileSync(shippedPath("templates", "completion", `gpuenv.${shell}`), "utf8");
  if (!words) return { script };
  const current = words.at(-1) ?? "";
  const found = await candidatesAfter(inNamedFolder(context, words.slice(0, -1)), words.slice(0, -1), current);
  if (found === "files") return { script, candidates: [], files: true };
  // A shell puts the word on the command line as it is, and a task's name may come from a clone.
  const fitting = found.filter(({ word }) => word.startsWith(current) && /^[\w.,:=+/@-]+$/.test(word));
  const candidates = fitting.map(({ word, summary }) => ({ word, summary: summary?.replace(/[\s\p{Cc}]+/gu, " ") }));
  return { script, candidates, files: false };
}

/** Where each `-C` leads. bash and fish hand over a `~` as it was typed. */
function inNamedFolder({ settings, scope, reporter }: Context, before: string[]): Context {
  const folders = before.filter((_, index) => before[index - 1] === "-C");
  const cwd = resolve(settings.cwd, ...folders.map((folder) => folder.replace(/^~(?=\/|$)/, () => settings.home)));
  return new Context(readSettings(settings.env, cwd), scope, reporter);
}

const tables: Record<string, OptionTable | undefined> = optionTables;
const commands = Object.entries(commandSummaries).map(([word, summary]) => ({ word, summary }));

async function candidatesAfter(context: Context, before: string[], current: string): Promise<Candidate[] | "files"> {
  if (before.at(-1) === "-C") return "files";
  const [command, ...rest] = before.filter((word, index) => word !== "-C" && before[index - 1] !== "-C");
  if (command === undefined) return current.startsWith("-") ? named(["--help", "--version"]) : commands;
  if (command === "help") return rest.length === 0 ? commands : [];
  const options = Object.entries(tables[command] ?? {});
  const flags = new Map(options.filter(([, { help }]) => help).map(([key, option]) => [flagOf(key), { key, option }]));
  const takingValue = (word = ""): { key: string; option: Option } | undefined =>
    flags.get(word)?.option.value ? flags.get(word) : undefined;
  const operands = rest.filter((word, index) => !word.startsWith("-") && !takingValue(rest[index - 1]));
  const takesCommand = options.some(([key]) => key === "command");
  if (rest.includes("--") || (takesCommand && operands.length > 0)) return "files";

  const [joined = "", joinedFlag] = /^(--[\w-]+)=/.exec(current) ?? [];
  const valued = takingValue(joinedFlag ?? rest.at(-1));
  if (valued) return valuesOf(context, valued.key, valued.option, joined, current.slice(joined.length));

  const flagNames = [...flags].map(([word, { option }]) => ({ word, summary: option.help }));
  const allFlags = [
    ...flagNames,
    { word: "--json", summary: "print one JSON object" },
    { word: "-C", summary: "work as if started in a folder" },
    { word: "--help" },
  ];
  if (current.startsWith("-")) return allFlags;
  if (takesCommand && command !== "doctor") return "files";
  const places = options.filter(([, { help, value }]) => !help && value);
  const [key, operand] = places[operands.length] ?? places.findLast(([, { repeats }]) => repeats) ?? [];
  if (key === "args") return "files";
  if (key === "kind") return Object.entries(kinds).map(([word, { summary }]) => ({ word, summary }));
  if (operand?.choices) return named(operand.choices);
  const names = await namesFor(context, `${command} ${key}`, current);
  return names?.filter(({ word }) => !operands.includes(word)) ?? allFlags;
}

/** `start` is what stands before the value in its word, such as `--with=`. */
async function valuesOf(
  context: Context,
  key: string,
  option: Option,
  start: string,
  typed: string,
): Promise<Candidate[] | "files"> {
  if (/^(file|folder|source)/.test(option.value ?? "")) return "files";
  const earlier = option.repeats ? typed.slice(0, typed.lastIndexOf(",") + 1) : "";
  const names = (await namesFor(context, key, typed)) ?? named(option.choices);
  return names
    .filter(({ word }) => !earlier.split(",").includes(word))
    .map(({ word, summary }) => ({ word: start + earlier + word, summary }));
}
