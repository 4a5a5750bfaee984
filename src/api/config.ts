import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Document, isCollection, isMap, isScalar, parseDocument } from "yaml";
import { Refusal } from "../base/errors.ts";
import { nearNames } from "../base/near-names.ts";
import { readText } from "../base/read-document.ts";
import { listOf } from "../base/wording.ts";
import { writeOutputFile } from "../base/write-atomically.ts";
import { readUserConfig, settingNames, type UserConfig, userConfigKind, userSettings } from "../project/user-config.ts";
import type { Context } from "./context.ts";
import type { Options } from "./options.ts";
import type { ConfigResult } from "./results.ts";

type Key = (typeof settingNames)[number];

export async function config(context: Context, { action, key, value = [] }: Options<"config">): Promise<ConfigResult> {
  const file = context.settings.configFile;
  if (action !== "get" && key === undefined) throw usage(`config ${action} needs a key`);
  if (action !== "set" && value.length > 0) throw usage(`config ${action} takes no value`);
  const name = key === undefined ? undefined : settingNamed(key);
  if (name && action === "set") await edit(context, name, parseValue(name, value, context.settings.cwd));
  if (name && action === "unset" && existsSync(file)) await edit(context, name, undefined);
  if (name === "mirror" && context.settings.mirror)
    context.reporter.note("GPUENV_MIRROR is set, and wins over this setting");

  const saved: UserConfig = existsSync(file) ? await readUserConfig(file) : {};
  const shown = { ...saved, mirror: saved.mirror?.replace(/^(https?:\/\/)[^/]*@/i, "$1***@") };
  const names = name ? [name] : settingNames.filter((one) => shown[one]);
  return { file, settings: Object.fromEntries(names.map((one) => [one, shown[one] ?? null])) };
}

function usage(message: string): Refusal {
  return new Refusal("usage", message, { hint: "see gpuenv config --help" });
}

function settingNamed(typed: string): Key {
  const found = settingNames.find((name) => name.toLowerCase() === typed.trim().toLowerCase());
  if (found) return found;
  const [near] = nearNames(typed, settingNames);
  throw new Refusal("unknown-setting", `there is no setting named ${JSON.stringify(typed)}`, {
    hint: near ? `did you mean ${near}?` : `choose from ${listOf(settingNames, "and")}`,
  });
}

function parseValue(name: Key, words: string[], cwd: string): unknown {
  const isList = name === "safeFolders";
  if (words.length === 0 || (words.length > 1 && !isList))
    throw usage(`config set ${name} takes ${isList ? "one folder or more" : "one value"}`);
  const given = isList ? words.map((word) => (word === "*" ? word : resolve(cwd, word))) : words[0];
  const { data, error } = userSettings.shape[name].safeParse(given);
  if (!error) return data;
  throw new Refusal("bad-setting", `${name}: ${error.issues[0]?.message}`, { hint: "the setting is left as it was" });
}

/** Changes one key, and keeps the comments and the rest. The key's old value may be wrong, so that this can mend it. */
async function edit({ settings, scope }: Context, name: Key, value: unknown): Promise<void> {
  const file = settings.configFile;
  const text = existsSync(file) ? readText(file, userConfigKind) : "";
  const document: Document = parseDocument(text);
  const isBlank = document.contents === null || (isScalar(document.contents) && document.contents.value === null);
  if (document.errors.length > 0 || !(isBlank || isMap(document.contents))) await readUserConfig(file);
  if (isBlank) document.contents = document.createNode({});
  const { contents } = document;
  if (!isMap(contents)) return;

  if (!contents.has("version")) contents.items.unshift(document.createPair("version", 1));
  const old = contents.get(name, true);
  if (value === undefined) removeKeepingComments(document, name);
  else if (isScalar(old) && !Array.isArray(value)) old.value = value;
  else contents.set(name, Object.assign(document.createNode(value), commentsOf(old)));
  // A mistake in another key is named with its line, and nothing is written.
  if (!userConfigKind.schema.safeParse(document.toJS()).success) await readUserConfig(file);

  mkdirSync(dirname(file), { recursive: true });
  // A mirror's address may hold a password.
  if (!existsSync(file)) writeFileSync(file, "", { mode: 0o600 });
  const written = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  await writeOutputFile(file, text.includes("\r\n") ? written.replace(/\r?\n/g, "\r\n") : written, scope.signal);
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
