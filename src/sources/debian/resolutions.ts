import { messageOf, systemCode } from "../../base/errors.ts";
import type { Reporter } from "../../base/reporter.ts";
import { TransferError } from "../../http/http.ts";
import { isGone, type Patience } from "./archive-http.ts";
import type { Archives } from "./archives.ts";
import type { LockedFile, Resolution } from "./locked-packages.ts";
import { PackageIndex } from "./package-index.ts";
import { lendersOf, type PackageRequest } from "./package-request.ts";
import { resolveGroups } from "./resolve-groups.ts";
import { resolveSources } from "./resolve-sources.ts";
import { filesOf, formatSnapshotDate, snapshotDate } from "./snapshot-date.ts";
import type { Suite, SuiteQuery, SuiteReader } from "./suite-reader.ts";
import { resolveWithCertificates } from "./with-certificates.ts";

export interface ResolveOptions {
  allowExpired: boolean;
  /** An earlier resolution to stay close to: its date where the snapshot archive answers, and its versions. */
  like?: Resolution;
}

export type Wanted = Pick<SuiteQuery, "suite" | "alsoFrom" | "lenders" | "sources">;

/** Chooses the indexes that a request is resolved against, and dates the result. */
export class Resolutions {
  private snapshotIsDown = false;

  constructor(
    private readonly archives: Archives,
    private readonly suites: SuiteReader,
    private readonly reporter: Reporter,
  ) {}

  async resolve(request: PackageRequest, options: ResolveOptions): Promise<Resolution> {
    const like = options.like?.suite === request.suite ? options.like : undefined;
    const wanted = wantedBy(request);
    const past = like && (await this.readPast(wanted, like.date));
    const suite = past ?? (await this.readToday(wanted, options.allowExpired));

    const preferred = Object.values(like?.groups ?? {}).flat();
    const groupsFrom = (lender?: string): PackageRequest["groups"] =>
      request.groups.filter((group) => group.suite === lender);
    const groups = resolveWithCertificates(
      { ...request, groups: groupsFrom() },
      new PackageIndex(suite.packages),
      preferred,
    );
    const sources = resolveSources(request, suite.sources, Object.values(groups).flat(), like?.sources);
    for (const [lender, files] of Object.entries(suite.lent)) {
      const borrowed = { suite: lender, groups: groupsFrom(lender), sources: [], bounds: {} };
      Object.assign(groups, resolveGroups(borrowed, new PackageIndex(files), preferred));
    }
    const files = filesOf({ groups, sources });
    const keepsDate = like && (past || isSubset(files, filesOf(like)));
    const date = keepsDate ? like.date : snapshotDate(suite.distributions, files);
    return { suite: request.suite, date, groups, sources };
  }

  private async readPast(wanted: Wanted, date: string): Promise<Suite | undefined> {
    const roots = this.archives.snapshotAt(date);
    if (!roots || this.snapshotIsDown) return undefined;
    const mirror = await this.archives.mirror();
    try {
      // With no mirror to turn to, the snapshot archive is worth waiting for.
      return await this.suites.read({ ...wanted, roots, allowExpired: true, patience: mirror ? "brief" : "full" });
    } catch (error) {
      const isDown = error instanceof TransferError && !isGone(error);
      if (isDown ? !mirror : !isGone(error) && systemCode(error) !== "suite-missing") throw error;
      this.snapshotIsDown = isDown;
      this.reporter.note(`resolving against today's index, not that of ${date}: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** The suite as the snapshot archive has it at a date, unless that is turned off. */
  async readAt(wanted: Wanted, date: string): Promise<Suite | undefined> {
    const roots = this.archives.snapshotAt(date);
    return roots && this.suites.read({ ...wanted, roots, allowExpired: true, patience: "full" });
  }

  async readToday(wanted: Wanted, allowExpired: boolean, patience?: Patience): Promise<Suite> {
    const { archives, suites } = this;
    const snapshot = archives.snapshotAt(formatSnapshotDate(new Date()));
    const query = { ...wanted, allowExpired: allowExpired || archives.hostAcceptsExpired() };
    if (!(await archives.mirror()) && snapshot)
      return suites.read({ ...query, roots: snapshot, patience: patience ?? "full" });
    return archives.withMirror(({ roots, acceptsExpired = false }, mirrorsPatience) =>
      suites.read({
        ...query,
        roots,
        securityFallback: this.snapshotIsDown ? undefined : snapshot?.["debian-security"],
        allowExpired: query.allowExpired || acceptsExpired,
        patience: patience ?? mirrorsPatience,
      }),
    );
  }
}

function wantedBy(request: PackageRequest): Wanted {
  const { suite, alsoFrom, sources } = request;
  return { suite, alsoFrom, lenders: lendersOf(request), sources: sources.map((source) => source.package) };
}

function isSubset(files: LockedFile[], of: LockedFile[]): boolean {
  const identity = ({ archive, path, sha256 }: LockedFile): string => `${archive} ${path} ${sha256}`;
  const known = new Set(of.map(identity));
  return files.every((file) => known.has(identity(file)));
}
