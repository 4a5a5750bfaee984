import { TransferError } from "../../http/http.ts";
import { type AptSource, hasApt, readAptSettings } from "./apt-settings.ts";
import type { Fetching } from "./archive-http.ts";
import { isGone, type Patience } from "./archive-http.ts";
import type { LockedFile } from "./locked-packages.ts";
import { countryOf, type MirrorList, readMirrorList } from "./mirror-list.ts";
import { PublicMirrors } from "./public-mirrors.ts";

/** The root folder of each of Debian's archives. */
export type Roots = Record<LockedFile["archive"], URL>;

export interface Mirror {
  roots: Roots;
  /** The host's apt sources turn the check of expiry off for this mirror. */
  acceptsExpired?: boolean;
  /** Only a mirror that gpuenv picked from the list has this, which makes it the first choice of later runs. */
  remember?(): Promise<void>;
}

export interface MirrorSettings {
  sysroot: string;
  /** The file that lists public mirrors. Without it, none is asked. */
  mirrorList?: string;
  env: NodeJS.ProcessEnv;
}

/** Finds the mirrors to try, best first. */
export class MirrorFinder {
  /** Why those that were passed over are of no use. */
  readonly problems: string[] = [];

  constructor(
    private readonly settings: MirrorSettings,
    private readonly services: Fetching,
  ) {}

  async *mirrors(given: URL | undefined): AsyncGenerator<Mirror> {
    if (given) return yield { roots: await this.rootsOfGiven(given) };
    const { sysroot } = this.settings;
    const hosts = await this.hostsMirror(sysroot);
    if (hosts) yield hosts;
    yield* this.publicMirrors(hosts);
    // A stand-in root may describe a card and nothing else, on a machine that reaches no other mirror than its own.
    const own = hasApt(sysroot) || sysroot === "/" ? undefined : await this.hostsMirror("/");
    if (own) yield own;
  }

  private async *publicMirrors(hosts: Mirror | undefined): AsyncGenerator<Mirror> {
    const list = await this.list();
    if (!list) return;
    const answers = async (url: URL): Promise<boolean> => (await this.isDebian(url, list.suite, "brief")) === true;
    const mirrors = new PublicMirrors(list, countryOf(this.settings.env), this.services.store, answers);
    for await (const url of mirrors.inOrder()) {
      if (url.href === hosts?.roots.debian.href) continue;
      yield { roots: { debian: url, "debian-security": list.security }, remember: () => mirrors.remember(url) };
    }
  }

  private async list(): Promise<MirrorList | undefined> {
    return this.settings.mirrorList === undefined ? undefined : readMirrorList(this.settings.mirrorList);
  }

  /** Most country mirrors carry no security updates. Any other mirror is taken to be all that the user wants asked. */
  private async rootsOfGiven(given: URL): Promise<Roots> {
    const list = await this.list();
    const isListed = list?.mirrors.some(({ url }) => url.host === given.host && url.pathname === given.pathname);
    return list && isListed ? { debian: given, "debian-security": list.security } : withSibling(given);
  }

  private async hostsMirror(root: string): Promise<Mirror | undefined> {
    const sources = readAptSettings(root).sources.toSorted((a, b) => likeness(b) - likeness(a));
    const isSecurity = ({ suite }: AptSource): boolean => /(-security|\/updates)$/.test(suite);
    const main = await this.firstOfDebian(sources.filter((source) => !isSecurity(source)));
    if (!main) return undefined;
    const security = await this.firstOfDebian(sources.filter(isSecurity));
    const roots = { ...withSibling(main.url), ...(security && { "debian-security": security.url }) };
    return { roots, acceptsExpired: main.acceptsExpired };
  }

  private async firstOfDebian(sources: AptSource[]): Promise<AptSource | undefined> {
    const settled = new Set<string>();
    for (const source of sources) {
      if (settled.has(source.url.href)) continue;
      const isDebian = await this.isDebian(source.url, source.suite, likeness(source) > 0 ? "full" : "brief");
      if (isDebian === true) return source;
      // Another of this repository's suites may still be there.
      if (isDebian === false) settled.add(source.url.href);
    }
    return undefined;
  }

  /** The Origin only sorts Debian from other repositories and from log-in pages. What is fetched later is checked. */
  private async isDebian(root: URL, suite: string, patience: Patience): Promise<boolean | "lacks the suite"> {
    try {
      const release = await this.services.http.text(new URL(`dists/${suite}/InRelease`, root), patience);
      return /^Origin: Debian( Backports)?\r?$/m.test(release);
    } catch (error) {
      if (!(error instanceof TransferError)) throw error;
      if (isGone(error)) return "lacks the suite";
      this.problems.push(error.message);
      return false;
    }
  }
}

export function withSibling(debian: URL): Roots {
  return { debian, "debian-security": new URL("../debian-security/", debian) };
}

/** Likely mirrors are asked first, so that other repositories are seldom asked at all. */
function likeness({ url, signedBy }: AptSource): number {
  const signs = [
    signedBy.includes("debian-archive-"),
    url.hostname.endsWith(".debian.org"),
    /^\/debian(-security)?\/$/.test(url.pathname),
    /\/debian(-security)?\//.test(url.pathname),
  ];
  return signs.filter(Boolean).length;
}
