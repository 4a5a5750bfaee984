import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Parser } from "htmlparser2";
import * as z from "zod";
import { jsonOf } from "../../base/json-of.ts";
import { listOf } from "../../base/wording.ts";
import { normalName } from "../../catalog/python-requirement.ts";
import { type Answer, TransferError } from "../../http/http.ts";
import { shownUrl } from "../../http/urls.ts";
import { bytesOf, type IndexHttp } from "./index-http.ts";
import type { IndexSettings } from "./index-settings.ts";

/** A wheel or a source archive, as an index lists it. */
export interface ListedFile {
  file: string;
  url: URL;
  sha256?: string;
  size?: number;
  requiresPython?: string;
  yanked: boolean;
  /** The index serves its METADATA by itself (PEP 658). */
  hasMetadata: boolean;
}

const sha256 = z
  .string()
  .toLowerCase()
  .regex(/^[0-9a-f]{64}$/)
  .optional()
  .catch(undefined);
const jsonPage = z.object({
  files: z.array(
    z.object({
      filename: z.string(),
      url: z.string(),
      hashes: z.object({ sha256 }).optional(),
      size: z.int().nonnegative().nullish(),
      "requires-python": z.string().nullish(),
      yanked: z.unknown().optional(),
      "core-metadata": z.unknown().optional(),
    }),
  ),
});
const releasePage = z.object({
  vulnerabilities: z.array(z.object({ id: z.string().regex(/^[\w.-]{1,60}$/), withdrawn: z.unknown().optional() })),
});
const accept = "application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html;q=0.2, text/html;q=0.1";

/** The user's indexes and folders of wheels as one list of files. It reads PEP 691's JSON and PEP 503's HTML. */
export class SimpleIndex {
  private readonly pages = new Map<string, Promise<ListedFile[]>>();

  constructor(
    private readonly settings: IndexSettings,
    private readonly http: IndexHttp,
  ) {}

  /** For messages. */
  get title(): string {
    const places = [...this.settings.indexes, ...this.settings.findLinks.filter(isThere)];
    const shown = places.map((url) => (url.protocol === "file:" ? fileURLToPath(url) : shownUrl(url)));
    return listOf(shown, "and") || "no index, since pip's settings say no-index";
  }

  async filesOf(name: string): Promise<ListedFile[]> {
    const { indexes, findLinks, firstWins } = this.settings;
    const linked = (await Promise.all(findLinks.map((url) => this.page(url)))).flat();
    const files = linked.filter(({ file }) => normalName(file.replace(/-\d.*/s, "")) === name);
    for (const index of indexes) {
      const listed = await this.page(new URL(`${name}/`, index.href.replace(/\/*$/, "/")));
      files.push(...listed);
      if (firstWins && listed.length > 0) break;
    }
    return files;
  }

  /** PyPI's JSON API lies beside its simple one. Few other indexes have it, and then nothing is known. */
  async advisories({ name, version }: { name: string; version: string }): Promise<string[] | undefined> {
    const index = this.settings.indexes.at(-1);
    if (!index?.pathname.endsWith("/simple/") || index.protocol === "file:") return undefined;
    const url = new URL(`../pypi/${name}/${version}/json`, index);
    const text = await this.http.get(url, (answer) => answer.text()).catch(unless(() => true, ""));
    const known = releasePage.safeParse(jsonOf(text)).data?.vulnerabilities;
    return known?.filter(({ withdrawn }) => !withdrawn).map(({ id }) => id);
  }

  private page(url: URL): Promise<ListedFile[]> {
    // An index on S3, such as PyTorch's, answers 403 for what it lacks.
    const isExtra = this.settings.indexes.slice(0, -1).some(({ href }) => url.href.startsWith(href));
    const isAbsent = (status?: number): boolean =>
      status === 404 || status === 410 || (status === 403 && isExtra && !this.settings.authorizationFor(url));
    const read = async (): Promise<ListedFile[]> =>
      url.protocol === "file:"
        ? localFiles(url)
        : this.http.ask(url, () => ({ accept }), remoteFiles).catch(unless(isAbsent, []));
    const page = this.pages.get(url.href) ?? read();
    this.pages.set(url.href, page);
    return page;
  }
}

function unless<T>(isExpected: (status?: number) => boolean, value: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof TransferError && isExpected(error.seen.status)) return value;
    throw error;
  };
}

const isThere = (url: URL): boolean => url.protocol !== "file:" || !!statSync(url, { throwIfNoEntry: false });

async function remoteFiles(answer: Answer): Promise<ListedFile[]> {
  const text = (await bytesOf(answer)).toString();
  const isJson = /json/.test(String(answer.headers["content-type"]));
  const files = isJson ? jsonFiles(text, answer.url) : htmlFiles(text, answer.url);
  if (!files) throw answer.refusal("it is not a page of a Python package index");
  // A server must not name a file of this host.
  return files.filter(({ url }) => /^https?:$/.test(url.protocol));
}

function jsonFiles(text: string, base: URL): ListedFile[] | undefined {
  return jsonPage
    .safeParse(jsonOf(text))
    .data?.files.filter(({ url }) => URL.canParse(url, base.href))
    .map((entry) => ({
      file: entry.filename,
      url: new URL(entry.url, base),
      sha256: entry.hashes?.sha256,
      size: entry.size ?? undefined,
      requiresPython: entry["requires-python"] ?? undefined,
      yanked: Boolean(entry.yanked),
      hasMetadata: Boolean(entry["core-metadata"]),
    }));
}

function htmlFiles(text: string, page: URL): ListedFile[] {
  const files: ListedFile[] = [];
  let base = page;
  const onopentag = (tag: string, attributes: Record<string, string | undefined>): void => {
    if (!attributes.href || !URL.canParse(attributes.href, base.href)) return;
    const url = new URL(attributes.href, base);
    if (tag === "base") base = url;
    if (tag !== "a") return;
    files.push({
      file: percentDecode(basename(url.pathname)),
      url,
      sha256: sha256.parse(/^#sha256=(.*)/.exec(url.hash)?.[1]),
      requiresPython: attributes["data-requires-python"],
      yanked: "data-yanked" in attributes,
      hasMetadata: "data-core-metadata" in attributes || "data-dist-info-metadata" in attributes,
    });
  };
  new Parser({ onopentag }).end(text);
  return files;
}

/** As pip does, it passes over a folder that is not there. */
function localFiles(url: URL): ListedFile[] {
  const path = fileURLToPath(url);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  const paths = stats.isDirectory()
    ? readdirSync(path)
        .sort()
        .map((name) => join(path, name))
    : [path];
  return paths.flatMap((one) =>
    one.endsWith(".html") && (one === path || one.endsWith("/index.html"))
      ? htmlFiles(readFileSync(one, "utf8"), pathToFileURL(one))
      : { file: basename(one), url: pathToFileURL(one), yanked: false, hasMetadata: false },
  );
}
