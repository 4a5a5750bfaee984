import type { VersionChange } from "../lock/choice.ts";
import type { NewerPackage } from "../sources/newer-package.ts";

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

export interface OutdatedPackage extends NewerPackage {
  advisories: string[];
}

export interface OutdatedResult {
  /** The project's lock, or null where the environment has none. */
  file: string | null;
  packages: OutdatedPackage[];
}
