import type { Key } from "openpgp";
import pRetry from "p-retry";
import { Failure, messageOf, systemCode } from "../../base/errors.ts";
import { TransferError } from "../../http/http.ts";
import { shownUrl } from "../../http/urls.ts";
import { ShortFile } from "../checked-file.ts";
import type { Fetching } from "./archive-http.ts";
import { isGone, isGoneOrForbidden, type Patience } from "./archive-http.ts";
import type { Roots } from "./find-mirrors.ts";
import { type Distribution, obtainIndex } from "./index-files.ts";
import type { Archive, LockedSource } from "./locked-packages.ts";
import type { IndexFile } from "./package-index.ts";
import { openPacked } from "./packed-index.ts";
import { readKeys, readRelease } from "./release.ts";
import { findSources } from "./resolve-sources.ts";

export interface SuiteQuery {
  suite: string;
  /** A second suite, read as if it were part of the first. */
  alsoFrom?: string;
  /** Further suites, each read apart from the rest. */
  lenders?: string[];
  /** The source packages to look for. With none, the Sources indexes are not fetched. */
  sources: string[];
  roots: Roots;
  /** Where security updates come from if `roots` has none. */
  securityFallback?: URL;
  allowExpired: boolean;
  patience: Patience;
}

export interface Suite {
  distributions: Distribution[];
  packages: IndexFile[];
  sources: LockedSource[];
  /** The packages of each lender. */
  lent: Record<string, IndexFile[]>;
}

/** Reads a suite together with its updates and security updates. */
export class SuiteReader {
  private keys: Promise<Key[]> | undefined;
  private readonly warned = new Set<string>();

  constructor(
    private readonly services: Fetching,
    private readonly keysFolder: string,
  ) {}

  read(query: SuiteQuery): Promise<Suite> {
    const { reporter, store } = this.services;
    const attempt = async (): Promise<Suite> => {
      const distributions = await this.distributions(query);
      if (query.alsoFrom) distributions.push(...(await this.distributions({ ...query, suite: query.alsoFrom })));
      const binaryFiles = await this.indexes(distributions, "Packages", query);
      const sourceFiles = query.sources.length > 0 ? await this.indexes(distributions, "Sources", query) : [];
      const sources = sourceFiles.flatMap((file) => findSources(file, query.sources));
      const lent: Suite["lent"] = {};
      for (const suite of query.lenders ?? []) {
        // One borrows what later suites have dropped, so the lender's updates may well have ended.
        const theirs = await this.distributions({ ...query, suite, allowExpired: true });
        lent[suite] = await this.indexes(theirs, "Packages", query);
      }
      return { distributions, packages: binaryFiles, sources, lent };
    };
    // While a mirror is updated, its indexes can be missing, or be other ones than its release lists.
    const shouldRetry = ({ error }: { error: Error }): boolean => {
      const mayBeUpdating = isGone(error) || systemCode(error) === "hash-mismatch" || error instanceof ShortFile;
      if (mayBeUpdating) reporter.note(`the index of ${query.suite} does not match its release; reading both again`);
      return mayBeUpdating;
    };
    return pRetry(attempt, { retries: 2, minTimeout: 500, shouldRetry, signal: store.scope.signal });
  }

  private async distributions(query: SuiteQuery): Promise<Distribution[]> {
    const { suite, roots, patience } = query;
    const main = await this.distribution(suite, "debian", roots.debian, patience).catch((error: unknown) => {
      if (!isGone(error)) throw error;
      throw new Failure("suite-missing", `${shownUrl(roots.debian)} has no Debian ${suite}: ${messageOf(error)}`, {
        hint: "set GPUENV_MIRROR to the folder of a Debian mirror that holds dists/ and pool/",
      });
    });
    const others = await Promise.all([this.updates(query), this.security(query)]);
    const all = [main, ...others.filter((one) => one !== undefined)];
    if (!query.allowExpired) all.forEach(refuseIfExpired);
    return all;
  }

  private async updates({ suite, roots, patience }: SuiteQuery): Promise<Distribution | undefined> {
    try {
      return await this.distribution(`${suite}-updates`, "debian", roots.debian, patience);
    } catch (error) {
      if (!isGone(error)) throw error;
      return this.warn(`${shownUrl(roots.debian)} has no ${suite}-updates: resolving without them`);
    }
  }

  private async security({ suite, roots, securityFallback, patience }: SuiteQuery): Promise<Distribution | undefined> {
    const from = (root: URL, waiting: Patience): Promise<Distribution> =>
      this.distribution(`${suite}-security`, "debian-security", root, waiting);
    const lack = `${shownUrl(roots["debian-security"])} has no ${suite}-security`;
    try {
      // The next mirror would bring no other server of security updates.
      return await from(roots["debian-security"], patience === "short" ? "full" : patience);
    } catch (error) {
      if (!isGoneOrForbidden(error)) throw error;
    }
    try {
      const found = securityFallback && (await from(securityFallback, "brief"));
      if (found) {
        this.warn(`${lack}: taking security updates from the snapshot archive`);
        return found;
      }
    } catch (error) {
      if (!(error instanceof TransferError)) throw error;
    }
    return this.warn(
      `${lack}: resolving WITHOUT security updates. Set GPUENV_MIRROR to a mirror that has debian-security beside it`,
    );
  }

  private async distribution(name: string, archive: Archive, root: URL, patience: Patience): Promise<Distribution> {
    const url = new URL(`dists/${name}/`, root);
    const file = new URL("InRelease", url);
    const text = await this.services.http.text(file, patience);
    this.keys ??= readKeys(this.keysFolder);
    return { name, archive, url, release: await readRelease(text, name, await this.keys, shownUrl(file)) };
  }

  private async indexes(
    distributions: Distribution[],
    kind: "Packages" | "Sources",
    { patience }: SuiteQuery,
  ): Promise<IndexFile[]> {
    const files: IndexFile[] = [];
    for (const one of distributions) {
      files.push({ archive: one.archive, ...openPacked(await obtainIndex(one, kind, this.services, patience)) });
    }
    return files;
  }

  private warn(message: string): undefined {
    if (!this.warned.has(message)) this.services.reporter.warn(message);
    this.warned.add(message);
  }
}

function refuseIfExpired({ name, url, release: { validUntil } }: Distribution): void {
  if (!validUntil || validUntil.getTime() >= Date.now()) return;
  const message = `the index of ${name} at ${shownUrl(url)} expired on ${validUntil.toISOString().slice(0, 10)}, so it may lack security fixes; --allow-expired-index accepts it`;
  throw new Failure("index-expired", message, {
    hint: "check this machine's clock, set GPUENV_MIRROR to a mirror that is up to date, or pass --allow-expired-index",
  });
}
