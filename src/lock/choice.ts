/** What a lock was made for, in gpuenv.yaml's terms. */
export interface Choice {
  stack: string;
  addOns: string[];
  apps: string[];
  packages: string[];
}

export interface VersionChange {
  suite: string;
  package: string;
  from: string | null;
  to: string | null;
}
