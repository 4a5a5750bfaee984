import { Failure, GpuenvError } from "../../base/errors.ts";
import { TransferError } from "../../http/http.ts";
import { exampleMirror, shownUrl, urlSetting } from "../../http/urls.ts";
import { hasApt, readAptSettings } from "./apt-settings.ts";
import type { Fetching, Patience } from "./archive-http.ts";
import { type Mirror, MirrorFinder, type MirrorSettings, type Roots } from "./find-mirrors.ts";

export interface ArchiveSettings extends MirrorSettings {
  /** The user's mirror and GPUENV_SNAPSHOT, as they were given. */
  mirror?: string;
  snapshot?: string;
}

const defaultSnapshot = "https://snapshot.debian.org";
/** When this many have failed, the fault is more likely this host's. */
const mostMirrors = 5;

/** The folder that holds the snapshot archive's dated copies, unless it is turned off. */
export function snapshotFolder({ snapshot = defaultSnapshot }: Pick<ArchiveSettings, "snapshot">): URL | undefined {
  return snapshot === "off" ? undefined : new URL("archive/", urlSetting("GPUENV_SNAPSHOT", snapshot, defaultSnapshot));
}

/** Knows where Debian's files are to be had, and moves on from a mirror that fails. */
export class Archives {
  private readonly given: URL | undefined;
  private readonly snapshot: URL | undefined;
  private readonly finder: MirrorFinder;
  private readonly unseen: AsyncGenerator<Mirror>;
  private readonly seen: Promise<Mirror | undefined>[] = [];
  /** The place in `seen` of the mirror in use. */
  private current = 0;
  private readonly served = new Set<Mirror>();
  private first: Promise<void> | undefined;

  constructor(
    private readonly settings: ArchiveSettings,
    private readonly services: Fetching,
  ) {
    this.given = settings.mirror ? urlSetting("GPUENV_MIRROR", settings.mirror, exampleMirror) : undefined;
    this.snapshot = snapshotFolder(settings);
    this.finder = new MirrorFinder(settings, services);
    this.unseen = this.finder.mirrors(this.given);
  }

  snapshotAt(date: string): Roots | undefined {
    if (!this.snapshot) return undefined;
    const root = (archive: keyof Roots): URL => new URL(`${archive}/${date}/`, this.snapshot);
    return { debian: root("debian"), "debian-security": root("debian-security") };
  }

  /** The mirror in use. Gives nothing only where the list is off and the snapshot archive can stand in. */
  async mirror(): Promise<Mirror | undefined> {
    this.first ??= this.at(0).then((found) => (found ? undefined : this.doWithout()));
    await this.first;
    return this.at(this.current);
  }

  /** Does the work with the mirror in use and, where the error is that mirror's, again with the next. */
  async withMirror<T>(
    work: (mirror: Mirror, patience: Patience) => Promise<T>,
    isNoFault?: (error: unknown) => boolean,
  ): Promise<T> {
    for (let isLast = false; ; ) {
      const place = this.current;
      const mirror = await this.at(place);
      if (!mirror) throw new Error("there is no mirror");
      const patience = mirror.remember && !isLast ? "short" : "full";
      try {
        const result = await work(mirror, patience);
        await this.keep(place, mirror);
        return result;
      } catch (error) {
        // Every fault of a server names the address. Those of the disk or the security archive name another.
        const isItsFault = error instanceof GpuenvError && error.message.includes(shownUrl(mirror.roots.debian));
        if (!isItsFault || isNoFault?.(error)) throw error;
        const next = await this.at(place + 1);
        if (!next && (patience === "full" || !(error instanceof TransferError))) throw error;
        isLast = !next;
        if (!next || place < this.current) continue;
        this.current++;
        this.services.reporter.note(`${error.message}; moving on to ${shownUrl(next.roots.debian)}`);
      }
    }
  }

  /** A public mirror that lacks a file may only be behind, so the next is asked too. If that has it, it takes over. */
  async withSpare(has: (mirror: Mirror) => Promise<boolean>, lacking: Mirror): Promise<boolean> {
    if (!lacking.remember) return false;
    const place = (await this.at(this.current)) === lacking ? this.current + 1 : this.current;
    const spare = await this.at(place);
    if (!spare || !(await has(spare))) return false;
    this.current = Math.max(this.current, place);
    await this.keep(place, spare);
    return true;
  }

  private async keep(place: number, mirror: Mirror): Promise<void> {
    if (!mirror.remember || place < this.current || this.served.has(mirror)) return;
    this.served.add(mirror);
    this.services.reporter.note(`using the mirror ${shownUrl(mirror.roots.debian)}; --mirror names another`);
    await mirror.remember();
  }

  hostAcceptsExpired(): boolean {
    const { sysroot } = this.settings;
    return readAptSettings(hasApt(sysroot) ? sysroot : "/").acceptsExpired;
  }

  private async at(place: number): Promise<Mirror | undefined> {
    if (place >= mostMirrors) return undefined;
    this.seen[place] ??= this.unseen.next().then(({ value }) => value);
    return this.seen[place];
  }

  private doWithout(): void {
    const [problem] = this.finder.problems;
    const hint = "name a Debian mirror with --mirror, GPUENV_MIRROR or gpuenv config set mirror URL";
    if (this.settings.mirrorList !== undefined) {
      throw new Failure("no-mirror", `no Debian mirror answers${problem ? ` (${problem})` : ""}`, {
        hint: `check the network and http_proxy, or ${hint}`,
      });
    }
    const seen = `the host's apt sources name no Debian mirror${problem ? ` that answers (${problem})` : ""}`;
    if (!this.snapshot) {
      const message = `GPUENV_MIRROR is not set, ${seen}, and GPUENV_MIRROR_LIST and GPUENV_SNAPSHOT are off`;
      throw new Failure("no-mirror", message, { hint });
    }
    this.services.reporter.note(`${seen}: using ${shownUrl(this.snapshot)}; for faster downloads, ${hint}`);
  }
}
