import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Refusal } from "../../base/errors.ts";
import { basicAuthorization, urlSetting } from "../../http/urls.ts";
import { type Host, homeOf, settingsText, type ToolSettings, toolSettings } from "./tool-settings.ts";

const example = "https://index.example.org/simple/";

export interface IndexSettings {
  /** Extra ones first. */
  indexes: URL[];
  /** As uv does, a package comes from the first index that has it. pip takes the best version of them all. */
  firstWins: boolean;
  /** Folders and pages that list wheels of any name. */
  findLinks: URL[];
  /** Files of certificates to trust, besides Node's own. */
  certificates: string[];
  proxy?: string;
  authorizationFor(url: URL): string | undefined;
}

/** Where the user's own pip or uv would look. Each setting comes from the strongest place that has it. */
export async function readIndexSettings(host: Host, pipsIndex: () => Promise<string>): Promise<IndexSettings> {
  const { env } = host;
  const places = toolSettings(host);
  const placeOf = (key: keyof ToolSettings): ToolSettings | undefined => places.find((one) => one[key] !== undefined);
  const [main, extra, links] = [placeOf("index"), placeOf("extras"), placeOf("findLinks")];
  const indexAt = (text: string, place?: ToolSettings): URL =>
    localUrl(text, host) ?? urlSetting(`the index in ${place?.origin}`, text, example);
  const indexes = placeOf("noIndex")?.noIndex
    ? []
    : [...(extra?.extras ?? []).map((text) => indexAt(text, extra)), indexAt(main?.index ?? (await pipsIndex()), main)];
  const findLinks = (links?.findLinks ?? []).map((text) =>
    /^https?:/i.test(text) && URL.canParse(text) ? new URL(text) : (localUrl(text, host) ?? pathUrl(text, host)),
  );
  const bundles = [
    placeOf("certificates")?.certificates,
    env.REQUESTS_CA_BUNDLE,
    env.CURL_CA_BUNDLE,
    env.SSL_CERT_FILE,
  ];
  const logins = netrcLogins(host);
  return {
    indexes,
    firstWins: extra?.tool === "uv" && !env.UV_INDEX_STRATEGY?.startsWith("unsafe-"),
    findLinks,
    certificates: [
      ...new Set(bundles.flatMap((file) => (file && isFile(resolve(host.cwd, file)) ? resolve(host.cwd, file) : []))),
    ],
    proxy: placeOf("proxy")?.proxy,
    authorizationFor(url) {
      const sameServer = [...indexes, ...findLinks].filter(
        (one) => one.origin === url.origin && basicAuthorization(one),
      );
      const nearest = sameServer.find(({ pathname }) => url.pathname.startsWith(pathname)) ?? sameServer[0];
      return basicAuthorization(url) ?? (nearest ? basicAuthorization(nearest) : logins.get(url.hostname));
    },
  };
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

function localUrl(text: string, host: Host): URL | undefined {
  if (/^file:\/\/(localhost)?\//i.test(text)) return new URL(text);
  return /^[/~.]/.test(text) ? pathUrl(text, host) : undefined;
}

function pathUrl(path: string, host: Host): URL {
  if (/^[a-z+]+:\/\//i.test(path)) {
    const message = `${JSON.stringify(path.replace(/\/\/.*@/s, "//"))}, among pip's or uv's links, is neither a folder nor an http or https address`;
    throw new Refusal("bad-url", message, { hint: "mend find-links in their settings, or PIP_FIND_LINKS" });
  }
  return pathToFileURL(resolve(host.cwd, path.replace(/^~(?=\/|$)/, homeOf(host))));
}

/** By host name. A `default` entry is left out: it would send a password to every server that an index names. */
function netrcLogins(host: Host): Map<string, string> {
  const file = host.env.NETRC ? resolve(host.cwd, host.env.NETRC) : join(homeOf(host), ".netrc");
  const text = existsSync(file) && isFile(file) ? settingsText(file).replace(/^\s*#.*/gm, "") : "";
  const tokens = [...text.matchAll(/"((?:\\.|[^"\\])*)"|\S+/g)].map(
    ([word, quoted]) => quoted?.replace(/\\(.)/g, "$1") ?? word,
  );
  const entries: Record<string, string | undefined>[] = [];
  for (let key = tokens.shift(); key !== undefined; key = tokens.shift()) {
    if (key === "machine" || key === "default") entries.unshift({});
    if (entries[0] && /^(machine|login|password|account)$/.test(key)) entries[0][key] = tokens.shift();
  }
  const basic = (pair: string): string => `Basic ${Buffer.from(pair).toString("base64")}`;
  return new Map(
    entries.map(({ machine = "", login = "", password = "" }) => [machine, basic(`${login}:${password}`)]),
  );
}
