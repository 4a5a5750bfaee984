import { setTimeout } from "node:timers/promises";
import type { Key } from "openpgp";
import { Failure, messageOf, systemCode } from "../../base/errors.ts";
import type { Reporter } from "../../base/reporter.ts";
import { shownUrl } from "../../http/urls.ts";
import type { Store } from "../../store/store.ts";
import type { Archive, Roots } from "./archives.ts";
import { ShortFile } from "./checked-file.ts";
import { type Http, isGone, isGoneOrForbidden, type Patience, TransferError } from "./http.ts";
import { type Distribution, fileBytes, obtainIndex } from "./index-files.ts";
import type { LockedSource } from "./locked-packages.ts";
import { type IndexFile, PackageIndex } from "./package-index.ts";
import { readKeys, readRelease } from "./release.ts";
import { findSources } from "./resolve-sources.ts";

export interface SuiteQuery {
  suite: string;
  /** The source packages to look for. With none, the Sources indexes are not fetched. */
  sources: string[];
  roots: Roots;
  /** Where security updates come from if `roots` has none. */
  securityFallback?: URL;
  allowExpired: boolean;
  /** How long to wait for the first answer. */
  patience: Patience;
}

export interface Suite {
  distributions: Distribution[];
  packages: PackageIndex;
  sources: LockedSource[];
}

interface Services {
  http: Http;
  store: Store;
  reporter: Reporter;
}

const rounds = 3;

/** Reads a suite together with its updates and security updates. */
export class SuiteReader {
  private readonly services: Services;
  private readonly keysFolder: string;
  private keys: Promise<Key[]> | undefined;
  private readonly warned = new Set<string>();

  constructor(services: Services, keysFolder: string) {
    this.services = services;
    this.keysFolder = keysFolder;
  }

  async read(query: SuiteQuery): Promise<Suite> {
    for (let round = 1; ; round++) {
      const distributions = await this.distributions(query);
      try {
        const binaryFiles = await this.indexes(distributions, "Packages");
        const sourceFiles = query.sources.length > 0 ? await this.indexes(distributions, "Sources") : [];
        const sources = sourceFiles.flatMap((file) => findSources(file, query.sources));
        return { distributions, packages: new PackageIndex(binaryFiles), sources };
      } catch (error) {
        // While a mirror is updated, its indexes can be missing, or be other ones than its release lists.
        const mayBeUpdating = isGone(error) || systemCode(error) === "hash-mismatch" || error instanceof ShortFile;
        if (!mayBeUpdating || round === rounds) throw error;
        this.services.reporter.note(`the index of ${query.suite} does not match its release; reading both again`);
        await setTimeout(round * 500);
      }
    }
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

  private async updates({ suite, roots }: SuiteQuery): Promise<Distribution | undefined> {
    try {
      return await this.distribution(`${suite}-updates`, "debian", roots.debian);
    } catch (error) {
      if (!isGone(error)) throw error;
      return this.warn(`${shownUrl(roots.debian)} has no ${suite}-updates: resolving without them`);
    }
  }

  private async security({ suite, roots, securityFallback }: SuiteQuery): Promise<Distribution | undefined> {
    const from = (root: URL, patience?: Patience): Promise<Distribution> =>
      this.distribution(`${suite}-security`, "debian-security", root, patience);
    const lack = `${shownUrl(roots["debian-security"])} has no ${suite}-security`;
    try {
      return await from(roots["debian-security"]);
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

  private async distribution(name: string, archive: Archive, root: URL, patience?: Patience): Promise<Distribution> {
    const url = new URL(`dists/${name}/`, root);
    const file = new URL("InRelease", url);
    const text = await this.services.http.text(file, patience);
    this.keys ??= readKeys(this.keysFolder);
    return { name, archive, url, release: await readRelease(text, name, await this.keys, shownUrl(file)) };
  }

  private async indexes(distributions: Distribution[], kind: "Packages" | "Sources"): Promise<IndexFile[]> {
    const files: IndexFile[] = [];
    for (const one of distributions) {
      files.push({ archive: one.archive, bytes: fileBytes(await obtainIndex(one, kind, this.services)) });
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
  throw new Failure(
    "index-expired",
    `the index of ${name} at ${shownUrl(url)} expired on ${validUntil.toISOString().slice(0, 10)}, so it may lack security fixes; --allow-expired-index accepts it`,
    {
      hint: "check this machine's clock, set GPUENV_MIRROR to a mirror that is up to date, or pass --allow-expired-index",
    },
  );
}
