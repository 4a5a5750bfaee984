import type { BinaryPackage } from "./binary-package.ts";
import { type Claim, claimOf, claimsIn, claimsOfSource } from "./claims.ts";
import { checkGroups, type GroupFindings } from "./group-check.ts";
import type { LockedSource, Resolution } from "./locked-packages.ts";
import { type IndexFile, PackageIndex } from "./package-index.ts";
import type { PackageRequest } from "./package-request.ts";

/** A lock that gpuenv ships, has resolved, or has examined before. */
export interface KnownLock {
  resolution: Resolution;
  /** The groups that it shares with the lock in question were resolved for the same packages. */
  isPeer: boolean;
}

export interface Findings extends GroupFindings {
  /** What Debian says otherwise, a line each. */
  untrue: string[];
  /** Files that nothing has vouched for. */
  unshown: Claim[];
}

/** Holds a lock against what is known to be Debian's. Evidence is added until nothing is left open. */
export class LockExamination {
  private readonly claims: Claim[];
  private readonly names: Set<string>;
  private readonly vouched = new Set<string>();
  private readonly byIdentity = new Map<string, Claim>();
  private readonly stanzas = new Map<string, BinaryPackage[]>();

  constructor(
    private readonly lock: Resolution,
    private readonly request: PackageRequest,
    private readonly known: KnownLock[],
  ) {
    this.claims = [...new Map(claimsIn(lock).map((claim) => [claim.text, claim])).values()];
    const packages = [...Object.values(lock.groups), ...known.map(({ resolution }) => resolution.groups.base ?? [])];
    this.names = new Set(packages.flat().map(({ name }) => name));
    for (const { resolution } of known) this.vouch(claimsIn(resolution));
  }

  addPackages(file: IndexFile): void {
    const index = new PackageIndex([file]);
    for (const name of this.names) {
      const versions = index.versionsOf(name);
      this.stanzas.set(name, [...(this.stanzas.get(name) ?? []), ...versions]);
      this.vouch(versions.map((one) => claimOf(one.lock())));
    }
  }

  addSources(sources: LockedSource[]): void {
    this.vouch(sources.flatMap(claimsOfSource));
  }

  findings(): Findings {
    const unshown = this.claims.filter(({ text }) => !this.vouched.has(text));
    const untrue = unshown.flatMap((claim) => {
      const truth = claim.identities.map((identity) => this.byIdentity.get(identity)).find(Boolean);
      return truth ? [contradiction(claim, truth)] : [];
    });
    return { untrue, unshown, ...checkGroups(this.lock, this.request, this.known, this.stanzas) };
  }

  private vouch(claims: Claim[]): void {
    for (const claim of claims) {
      this.vouched.add(claim.text);
      for (const identity of [...claim.identities, claim.file.sha256]) this.byIdentity.set(identity, claim);
    }
  }
}

function contradiction(claim: Claim, truth: Claim): string {
  if (claim.label !== truth.label) return `${claim.label} has the SHA-256 of Debian's ${truth.label}`;
  if (claim.file.sha256 !== truth.file.sha256) return `${claim.label} has another SHA-256 than Debian's`;
  return `${claim.label} has another path, size, architecture or source than Debian's`;
}
