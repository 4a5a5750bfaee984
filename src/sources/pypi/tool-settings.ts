import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parse } from "smol-toml";
import * as z from "zod";
import { messageOf, Refusal } from "../../base/errors.ts";
import { readText } from "../../base/read-document.ts";
import type { PypiClientOptions } from "./pypi-client.ts";

export type Host = Pick<PypiClientOptions, "env" | "cwd" | "sysroot">;

/** What one place says of where wheels come from. Addresses are still text. */
export interface ToolSettings {
  /** For messages: a file, or a family of variables. */
  origin: string;
  tool: "pip" | "uv";
  index?: string;
  extras?: string[];
  findLinks?: string[];
  noIndex?: boolean;
  certificates?: string;
  proxy?: string;
}

/** Strongest first: variables, then the user's files, then the system's. A project's own files have no say. */
export function toolSettings(host: Host): ToolSettings[] {
  const { env } = host;
  const pipVariables = pipSettings("the PIP_ variables", (key) => env[`PIP_${key.toUpperCase().replaceAll("-", "_")}`]);
  return [uvVariables(env), pipVariables, ...uvFiles(host).map(uvFile), ...pipFiles(host).map(pipFile)];
}

export function settingsText(file: string): string {
  const hint = "mend the file, which gpuenv reads to find your Python package index";
  return readText(file, { schema: z.unknown(), errorCode: "bad-setting", maxBytes: 1 << 20, hint });
}

export const homeOf = ({ env }: Host): string => env.HOME || homedir();

const words = (text: string | undefined): string[] | undefined => text?.trim().split(/\s+/).filter(Boolean);
const isOn = (text: string | undefined): boolean | undefined =>
  text ? /^(1|y|yes|t|true|on)$/i.test(text) : undefined;

function configFolders(host: Host): { user: string; system: string[] } {
  const { env, sysroot } = host;
  const system = [...(env.XDG_CONFIG_DIRS || "/etc/xdg").split(":"), "/etc"].map((folder) => join(sysroot, folder));
  return { user: env.XDG_CONFIG_HOME || join(homeOf(host), ".config"), system };
}

function pipSettings(origin: string, lookUp: (key: string) => string | undefined): ToolSettings {
  const value = (key: string): string | undefined => lookUp(key)?.trim() || undefined;
  return {
    origin,
    tool: "pip",
    index: value("index-url"),
    extras: words(value("extra-index-url")),
    findLinks: words(value("find-links")),
    noIndex: isOn(value("no-index")),
    certificates: value("cert"),
    proxy: value("proxy"),
  };
}

function pipFiles(host: Host): string[] {
  const named = host.env.PIP_CONFIG_FILE && resolve(host.cwd, host.env.PIP_CONFIG_FILE);
  if (named === "/dev/null") return [];
  const { user, system } = configFolders(host);
  const own = named && existsSync(named) ? [named] : [join(user, "pip/pip.conf"), join(homeOf(host), ".pip/pip.conf")];
  const shared = [join(host.sysroot, "etc/pip.conf"), ...system.slice(0, -1).map((at) => join(at, "pip/pip.conf"))];
  return [...own, ...shared].filter((file) => existsSync(file));
}

/** Python's configparser: `=` or `:`, and values that go on in indented lines. */
function pipFile(file: string): ToolSettings {
  const values = new Map<string, string>();
  let [section, key, depth] = ["", "", 0];
  for (const line of settingsText(file).split("\n")) {
    const [text, indent] = [line.trim(), line.search(/\S/)];
    if (/^([#;]|$)/.test(text)) continue;
    if (key && indent > depth) {
      values.set(key, `${values.get(key)} ${text}`);
      continue;
    }
    const [, heading, name, value = ""] = /^\[(.+)\]|^([^=:]+?)\s*[=:](.*)/.exec(text) ?? [];
    section = heading ?? section;
    [key, depth] = [name ? `${section}.${name.toLowerCase().replaceAll("_", "-").replace(/^--/, "")}` : "", indent];
    if (key) values.set(key, value);
  }
  return pipSettings(file, (name) => values.get(`install.${name}`) ?? values.get(`global.${name}`));
}

function uvVariables(env: NodeJS.ProcessEnv): ToolSettings {
  const named = (text: string): string => {
    const [, name, url = text] = /^([\w.-]+)=(.*)/.exec(text) ?? [];
    return withCredentials(url, name, env);
  };
  const index = env.UV_DEFAULT_INDEX?.trim() || env.UV_INDEX_URL?.trim();
  const extras = words(`${env.UV_INDEX ?? ""} ${env.UV_EXTRA_INDEX_URL ?? ""}`)?.map(named);
  return {
    origin: "the UV_ variables",
    tool: "uv",
    index: index ? named(index) : undefined,
    extras: extras?.length ? extras : undefined,
    findLinks: env.UV_FIND_LINKS ? env.UV_FIND_LINKS.split(",").map((link) => link.trim()) : undefined,
  };
}

/** uv takes a named index's login from UV_INDEX_NAME_USERNAME and _PASSWORD. */
function withCredentials(address: string, name: string | undefined, env: NodeJS.ProcessEnv): string {
  if (!name || !URL.canParse(address)) return address;
  const [url, prefix] = [new URL(address), `UV_INDEX_${name.toUpperCase().replace(/[^A-Z0-9]/g, "_")}`];
  url.username ||= encodeURIComponent(env[`${prefix}_USERNAME`] ?? "");
  url.password ||= encodeURIComponent(env[`${prefix}_PASSWORD`] ?? "");
  return url.href;
}

function uvFiles(host: Host): [string, NodeJS.ProcessEnv][] {
  const { env, cwd } = host;
  const { user, system } = configFolders(host);
  const usual = isOn(env.UV_NO_CONFIG) ? [] : [user, ...system].map((folder) => join(folder, "uv/uv.toml"));
  const files = env.UV_CONFIG_FILE ? [resolve(cwd, env.UV_CONFIG_FILE)] : usual.filter((file) => existsSync(file));
  return files.map((file) => [file, env]);
}

const uvKeys = z.object({
  "index-url": z.string().optional(),
  "extra-index-url": z.array(z.string()).optional(),
  "find-links": z.array(z.string()).optional(),
  "no-index": z.boolean().optional(),
});
const uvIndex = z.object({
  url: z.string(),
  name: z.string().optional(),
  default: z.boolean().optional(),
  explicit: z.boolean().optional(),
  format: z.string().optional(),
});
const uvToml = uvKeys.extend({ index: z.array(uvIndex).default([]), pip: uvKeys.optional() });

function uvFile([file, env]: [string, NodeJS.ProcessEnv]): ToolSettings {
  const text = settingsText(file);
  let data: z.infer<typeof uvToml>;
  try {
    data = uvToml.parse(parse(text));
  } catch (cause) {
    // The parser's own message goes on to quote the line, which may hold a password.
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause).split("\n")[0];
    throw new Refusal("bad-setting", `cannot read ${file}: ${problem}`, {
      hint: "mend the file, or set UV_NO_CONFIG=1",
    });
  }
  const keys = { ...data, ...data.pip };
  const urls = (isWanted: (index: z.infer<typeof uvIndex>) => unknown): string[] =>
    data.index.filter((one) => !one.explicit && isWanted(one)).map(({ url, name }) => withCredentials(url, name, env));
  const extras = [...urls((one) => !one.default && one.format !== "flat"), ...(keys["extra-index-url"] ?? [])];
  const findLinks = [...urls((one) => one.format === "flat"), ...(keys["find-links"] ?? [])];
  return {
    origin: file,
    tool: "uv",
    index: urls((one) => one.default && one.format !== "flat")[0] ?? keys["index-url"],
    extras: extras.length > 0 ? extras : undefined,
    findLinks: findLinks.length > 0 ? findLinks : undefined,
    noIndex: keys["no-index"],
  };
}
