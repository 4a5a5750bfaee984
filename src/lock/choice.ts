/** What a lock was made for, in gpuenv.yaml's terms. */
export interface Choice {
  stack: string;
  addOns: string[];
  apps: string[];
  packages: string[];
  /** Missing where there are none. */
  pip?: string[];
}

export interface VersionChange {
  /** Debian's, or `pypi`. */
  suite: string;
  package: string;
  from: string | null;
  to: string | null;
}
