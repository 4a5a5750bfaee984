import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { type Document, isCollection, isMap, isScalar, parseDocument } from "yaml";
import { Refusal } from "../base/errors.ts";
import { nearNames } from "../base/near-names.ts";
import { hasControls } from "../base/printable.ts";
import { readText } from "../base/read-document.ts";
import { listOf } from "../base/wording.ts";
import { writeOutputFile } from "../base/write-atomically.ts";
import { readUserConfig, settingNames, type UserConfig, userConfigKind, userSettings } from "../project/user-config.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { ConfigResult } from "./results.ts";
import { withHomes } from "./running/own-settings.ts";
import { parseVolume, volumeText } from "./running/volumes.ts";
import type { Settings } from "./settings.ts";

type Key = (typeof settingNames)[number];
/** A setting, or one variable of `env`. */
type Path = [Key] | ["env", string];
/** With no value, it is unset. */
type Change = { path: Path; value?: unknown };

export async function config(context: Context, { action, key, value = [] }: Options<"config">): Promise<ConfigResult> {
  const file = context.settings.configFile;
  if (action !== "get" && key === undefined) throw usage(`config ${action} needs a key`);
  if (action !== "set" && value.length > 0) throw usage(`config ${action} takes no value`);
  const path = key === undefined ? undefined : pathNamed(key);
  if (path && action === "set") await edit(context, changesFor(path, value, context.settings));
  if (path && action === "unset" && existsSync(file)) await edit(context, [{ path }]);
  if (path?.[0] === "mirror" && context.settings.mirror)
    context.reporter.note("GPUENV_MIRROR is set, and wins over this setting");

  const saved: UserConfig = existsSync(file) ? await readUserConfig(file) : {};
  if (path?.length === 2)
    return { file, settings: { [path.join(".")]: new Map(Object.entries(saved.env ?? {})).get(path[1]) ?? null } };
  const shown = { ...saved, mirror: saved.mirror?.replace(/^(https?:\/\/)[^/]*@/i, "$1***@") };
  const names = path ?? settingNames.filter((one) => shown[one]);
  return { file, settings: Object.fromEntries(names.map((one) => [one, shown[one] ?? null])) };
}

function usage(message: string): Refusal {
  return new Refusal("usage", message, { hint: "see gpuenv config --help" });
}

function pathNamed(typed: string): Path {
  const variable = /^env\.(.+)$/i.exec(typed.trim())?.[1];
  if (variable) return ["env", variable];
  const found = settingNames.find((name) => name.toLowerCase() === typed.trim().toLowerCase());
  if (found) return [found];
  const [near] = nearNames(typed, settingNames);
  throw new Refusal("unknown-setting", `there is no setting named ${JSON.stringify(typed)}`, {
    hint: near ? `did you mean ${near}?` : `choose from ${listOf(settingNames, "and")}`,
  });
}

/** What each word of a list becomes. A saved path must mean the same in every folder. */
const listItems: Partial<Record<Key, (word: string, settings: Settings) => string>> = {
  safeFolders: (word, { cwd }) => (word === "*" ? word : resolve(cwd, word)),
  volume: (word, { cwd, home }) => {
    const mount = parseVolume(withHomes(word, home), cwd, "volume");
    return /^[~/]/.test(word) ? word : volumeText(mount);
  },
  dotfiles: (word, { home }) => (word.startsWith(`${home}/`) ? relative(home, word) : word),
};

function changesFor([name, variable]: Path, words: string[], settings: Settings): Change[] {
  const listItem = listItems[name];
  if (name === "env" && variable === undefined) {
    if (words.length === 0 || words.some((word) => !word.includes("="))) throw usage("config set env takes NAME=value");
    return words
      .map((word) => word.split(/=(.*)/s, 2))
      .flatMap(([key = "", text = ""]) => changesFor(["env", key], [text], settings));
  }
  if (words.length === 0 || (words.length > 1 && !listItem)) {
    const many = name === "safeFolders" ? "one folder or more" : "one path or more";
    throw usage(`config set ${name} takes ${listItem ? many : "one value"}`);
  }
  const plain = listItem ? words.map((word) => listItem(word, settings)) : words[0];
  const { data, error } = userSettings.shape[name].safeParse(variable === undefined ? plain : { [variable]: plain });
  const problem = error?.issues[0]?.message ?? (words.some(hasControls) && "it holds a control character");
  if (problem) throw new Refusal("bad-setting", `${name}: ${problem}`, { hint: "the setting is left as it was" });
  return [variable === undefined ? { path: [name], value: data } : { path: ["env", variable], value: plain }];
}

/** Keeps the comments and the other keys. A key's old value may be wrong, so that this can mend it. */
async function edit({ settings, scope }: Context, changes: Change[]): Promise<void> {
  const file = settings.configFile;
  const text = existsSync(file) ? readText(file, userConfigKind) : "";
  const document: Document = parseDocument(text);
  const isBlank = document.contents === null || (isScalar(document.contents) && document.contents.value === null);
  if (document.errors.length > 0 || !(isBlank || isMap(document.contents))) await readUserConfig(file);
  if (isBlank) document.contents = document.createNode({});
  const { contents } = document;
  if (!isMap(contents)) return;

  if (!contents.has("version")) contents.items.unshift(document.createPair("version", 1));
  for (const change of changes) apply(document, change);
  // A mistake in another key is named with its line, and nothing is written.
  if (!userConfigKind.schema.safeParse(document.toJS()).success) await readUserConfig(file);

  mkdirSync(dirname(file), { recursive: true });
  // A mirror's address may hold a password.
  if (!existsSync(file)) writeFileSync(file, "", { mode: 0o600 });
  const written = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  await writeOutputFile(file, text.includes("\r\n") ? written.replace(/\r?\n/g, "\r\n") : written, scope.signal);
}

function apply(document: Document, { path, value }: Change): void {
  if (value === undefined) {
    if (path.length === 1) removeKeepingComments(document, path[0]);
    else if (document.hasIn(path)) document.deleteIn(path);
    return;
  }
  if (path.length === 2 && !isMap(document.get("env"))) document.set("env", document.createNode({}));
  const old = document.getIn(path, true);
  if (isScalar(old) && !Array.isArray(value)) old.value = value;
  else document.setIn(path, Object.assign(document.createNode(value), commentsOf(old)));
}

function commentsOf(node: unknown): { comment?: string | null; commentBefore?: string | null } {
  return isScalar(node) || isCollection(node) ? { comment: node.comment, commentBefore: node.commentBefore } : {};
}

/** The lines above a key may head the whole file, so they move to what follows. */
function removeKeepingComments(document: Document, name: Key): void {
  if (!isMap(document.contents)) return;
  const { items } = document.contents;
  const index = items.findIndex(({ key }) => isScalar(key) && key.value === name);
  if (index < 0) return;
  const { commentBefore } = commentsOf(items.splice(index, 1)[0]?.key);
  const next = items[index]?.key;
  const joined = (after?: string | null): string | null => [commentBefore, after].filter(Boolean).join("\n") || null;
  if (isScalar(next)) next.commentBefore = joined(next.commentBefore);
  else document.comment = joined(document.comment);
}
