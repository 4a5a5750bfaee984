import { Failure } from "../../base/errors.ts";
import type { Reporter } from "../../base/reporter.ts";
import { TransferError } from "../../http/http.ts";
import { shownUrl, urlSetting } from "../../http/urls.ts";
import { type AptSource, readAptSettings } from "./apt-settings.ts";
import { type ArchiveHttp, isGone } from "./archive-http.ts";
import type { LockedFile } from "./locked-packages.ts";

export type Archive = LockedFile["archive"];

/** The root folder of each of Debian's archives. */
export type Roots = Record<Archive, URL>;

export interface Mirror {
  roots: Roots;
  /** The host's apt sources turn the check of expiry off for this mirror. */
  acceptsExpired: boolean;
}

export interface ArchiveSettings {
  /** GPUENV_MIRROR and GPUENV_SNAPSHOT, as they were given. */
  mirror?: string;
  snapshot?: string;
  sysroot: string;
}

const defaultSnapshot = "https://snapshot.debian.org";

/** Knows where Debian's files are to be had. */
export class Archives {
  private readonly given: URL | undefined;
  private readonly snapshot: URL | undefined;
  private found: Promise<Mirror | undefined> | undefined;

  constructor(
    private readonly settings: ArchiveSettings,
    private readonly http: ArchiveHttp,
    private readonly reporter: Reporter,
  ) {
    const { mirror, snapshot = defaultSnapshot } = settings;
    this.given = mirror ? urlSetting("GPUENV_MIRROR", mirror, "https://mirror.example.org/debian") : undefined;
    this.snapshot = snapshot === "off" ? undefined : urlSetting("GPUENV_SNAPSHOT", snapshot, defaultSnapshot);
  }

  /** The snapshot archive at a moment, unless it is turned off. */
  snapshotAt(date: string): Roots | undefined {
    if (!this.snapshot) return undefined;
    const root = (archive: Archive): URL => new URL(`archive/${archive}/${date}/`, this.snapshot);
    return { debian: root("debian"), "debian-security": root("debian-security") };
  }

  /** Gives nothing only where the snapshot archive can stand in. */
  mirror(): Promise<Mirror | undefined> {
    this.found ??= this.findMirror();
    return this.found;
  }

  hostAcceptsExpired(): boolean {
    return readAptSettings(this.settings.sysroot).acceptsExpired;
  }

  private async findMirror(): Promise<Mirror | undefined> {
    if (this.given) return { roots: withSibling(this.given), acceptsExpired: false };
    const sources = readAptSettings(this.settings.sysroot).sources.toSorted((a, b) => likeness(b) - likeness(a));
    const problems: string[] = [];
    const isSecurity = ({ suite }: AptSource): boolean => /(-security|\/updates)$/.test(suite);
    const main = await this.firstOfDebian(
      sources.filter((source) => !isSecurity(source)),
      problems,
    );
    if (main) {
      const security = await this.firstOfDebian(sources.filter(isSecurity), problems);
      const roots = { ...withSibling(main.url), ...(security && { "debian-security": security.url }) };
      return { roots, acceptsExpired: main.acceptsExpired };
    }
    const seen = `the host's apt sources name no Debian mirror${problems.length > 0 ? ` that answers (${problems[0]})` : ""}`;
    if (!this.snapshot) {
      throw new Failure("no-mirror", `GPUENV_MIRROR is not set, ${seen}, and GPUENV_SNAPSHOT is off`, {
        hint: "set GPUENV_MIRROR to a Debian mirror; https://www.debian.org/mirror/list has them all",
      });
    }
    this.reporter.note(`${seen}: using ${shownUrl(this.snapshot)}; set GPUENV_MIRROR to a mirror for faster downloads`);
    return undefined;
  }

  /** The Origin only sorts Debian from other repositories. What is fetched from there later is checked. */
  private async firstOfDebian(sources: AptSource[], problems: string[]): Promise<AptSource | undefined> {
    const settled = new Set<string>();
    for (const source of sources) {
      if (settled.has(source.url.href)) continue;
      try {
        const url = new URL(`dists/${source.suite}/InRelease`, source.url);
        const release = await this.http.text(url, likeness(source) > 0 ? "full" : "brief");
        if (/^Origin: Debian( Backports)?\r?$/m.test(release)) return source;
      } catch (error) {
        if (!(error instanceof TransferError)) throw error;
        // Another of this repository's suites may still be there.
        if (isGone(error)) continue;
        problems.push(error.message);
      }
      settled.add(source.url.href);
    }
    return undefined;
  }
}

function withSibling(debian: URL): Roots {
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
