import { existsSync } from "node:fs";
import { join } from "node:path";
import { entriesOf, textOf } from "../../host/system-files.ts";
import { folderUrl } from "../../http/urls.ts";
import { parseFields } from "./stanzas.ts";

/** One suite of one repository in the host's apt sources. */
export interface AptSource {
  url: URL;
  suite: string;
  signedBy: string;
  acceptsExpired: boolean;
}

export interface AptSettings {
  /** Those that have a `main` component and are reached over HTTP. */
  sources: AptSource[];
  acceptsExpired: boolean;
}

interface Entry {
  uris: string[];
  suites: string[];
  components: string[];
  options: Record<string, string | undefined>;
}

export function hasApt(root: string): boolean {
  return existsSync(join(root, "etc/apt"));
}

export function readAptSettings(root: string): AptSettings {
  const read = (path: string): string => textOf(join(root, path), 1 << 20) ?? "";
  const list = (folder: string, pattern: RegExp): string[] =>
    entriesOf(join(root, folder))
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name));

  const sources = ["etc/apt/sources.list", ...list("etc/apt/sources.list.d", /^[\w.-]+\.(list|sources)$/)]
    .flatMap((path) => (path.endsWith(".sources") ? deb822Entries : oneLineEntries)(read(path)))
    .filter(({ components }) => components.some((name) => name === "main" || name === "updates/main"))
    .flatMap(({ uris, suites, options }) => {
      const signedBy = options["signed-by"] ?? "";
      const acceptsExpired = isOff(options["check-valid-until"]) || isOff(options["check-date"]);
      const urls = uris.flatMap((uri) => expandMirrorList(uri, read)).flatMap((uri) => folderUrl(uri) ?? []);
      return urls.flatMap((url) => suites.map((suite) => ({ url, suite, signedBy, acceptsExpired })));
    });
  const configFiles = [...list("etc/apt/apt.conf.d", /^([\w-]+|[\w.-]+\.conf)$/), "etc/apt/apt.conf"];
  const config = new Map(configFiles.flatMap((path) => configValues(read(path))));
  return {
    sources,
    acceptsExpired: isOff(config.get("acquire::check-valid-until")) || isOff(config.get("acquire::check-date")),
  };
}

function oneLineEntries(text: string): Entry[] {
  return text.split("\n").flatMap((line) => {
    const [, options = "", rest] = /^\s*deb\s+(?:\[([^\]]*)\]\s*)?([^#]*)/.exec(line) ?? [];
    const [uri, suite, ...components] = words(rest);
    if (!uri || !suite) return [];
    const pairs = words(options).map((option) => option.split("="));
    return [{ uris: [uri], suites: [suite], components, options: Object.fromEntries(pairs) }];
  });
}

function deb822Entries(text: string): Entry[] {
  return text
    .replace(/^#.*\r?\n?/gm, "")
    .split(/\n\s*\n/)
    .map(parseFields)
    .filter(({ types, enabled }) => words(types).includes("deb") && !isOff(enabled))
    .map((options) => ({
      uris: words(options.uris),
      suites: words(options.suites),
      components: words(options.components),
      options,
    }));
}

/** Debian's cloud images name a file that lists mirrors, one a line, each followed by its attributes. */
function expandMirrorList(uri: string, read: (path: string) => string): string[] {
  const [, path] = /^mirror\+file:(.+)$/.exec(uri) ?? [];
  if (!path) return [uri];
  const priority = (line: string): number => Number(/\spriority:(\d+)/.exec(line)?.[1] ?? Number.MAX_SAFE_INTEGER);
  return read(path)
    .split("\n")
    .sort((a, b) => priority(a) - priority(b))
    .flatMap((line) => words(line).slice(0, 1));
}

/** The settings in an apt.conf file, under their full names in lower case. */
function configValues(text: string): [string, string][] {
  const values: [string, string][] = [];
  const scopes: string[] = [];
  let statement: string[] = [];
  for (const [token] of text.matchAll(/"[^"]*"|\/\*[\s\S]*?\*\/|(?:\/\/|#).*|[{};]|[^\s{};"]+/g)) {
    if (/^(\/[/*]|#)/.test(token)) continue;
    if (!"{};".includes(token)) {
      statement.push(token.replaceAll('"', ""));
      continue;
    }
    const [name = "", value] = statement;
    if (value !== undefined) values.push([[...scopes, name].join("::").toLowerCase(), value]);
    if (token === "{") scopes.push(name);
    if (token === "}") scopes.pop();
    statement = [];
  }
  return values;
}

function words(text = ""): string[] {
  return text.split(/\s+/).filter(Boolean);
}

function isOff(value = ""): boolean {
  return /^(no|false|off|without|disable|0)$/i.test(value);
}
