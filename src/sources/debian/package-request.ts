/** Packages that are installed together, with their dependencies and without their recommendations. */
export interface PackageGroup {
  name: string;
  /** The earlier group that this one is installed on. A group with none also gets the Essential set. */
  on?: string;
  packages: string[];
  /** Virtual packages that the group must bring no provider of, such as `opencl-icd`, each with the reason. */
  forbid?: Record<string, string>;
}

export interface PackageRequest {
  suite: string;
  groups: PackageGroup[];
  /** Source packages, each with the endings of the names of the files that are wanted. */
  sources: { package: string; files: string[] }[];
  /** Versions from `atLeast` up to, and without, `below`. Resolving outside them fails. */
  bounds: Record<string, { atLeast: string; below: string }>;
}
