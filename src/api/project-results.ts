import type { VersionChange } from "../lock/choice.ts";

/** An item of one of gpuenv.yaml's lists. */
export interface ProjectItem {
  key: "with" | "package" | "pip";
  name: string;
}

export interface EditResult {
  file: string;
  lock: string;
  /** Either file has changed. */
  written: boolean;
  added: ProjectItem[];
  removed: ProjectItem[];
  /** In the lock. Where there was none, they are those from the stack's shipped lock. */
  changes: VersionChange[];
}

export interface OutdatedPackage {
  /** Debian's, or `pypi`. */
  suite: string;
  package: string;
  locked: string;
  /** What `lock --update` takes; null where it would drop the package. */
  update: string | null;
  /** Newer than `update` where a requirement or a stack's bounds hold the package back. */
  newest: string;
  /** Debian's security archive has a newer version, or the index knows of advisories against the locked one. */
  security: boolean;
  advisories: string[];
}

export interface OutdatedResult {
  /** The project's lock, or null where the environment has none. */
  file: string | null;
  packages: OutdatedPackage[];
}
