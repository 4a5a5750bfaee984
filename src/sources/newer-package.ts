export interface NewerPackage {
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
}
