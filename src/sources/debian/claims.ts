import { posix } from "node:path";
import type { LockedFile, LockedPackage, LockedSource, Resolution } from "./locked-packages.ts";

/** What a lock or an index says of one file. */
export interface Claim {
  /** "NAME VERSION", for messages. */
  label: string;
  file: LockedFile;
  isSource: boolean;
  /** All that is said. */
  text: string;
  /** A true claim that shares one of these refutes this one. Versions of a source share files, so it has no hash here. */
  identities: string[];
}

/** A security update moves to the main archive at the next point release, and stays the same file. */
const placeOf = ({ path, size, sha256 }: LockedFile): string =>
  `${path.replace(/^pool\/updates\//, "pool/")} ${size} ${sha256}`;

export function claimOf(one: LockedPackage): Claim {
  const label = `${one.name} ${one.version}`;
  const text = `${label} ${one.architecture} ${one.source} ${one.sourceVersion} ${placeOf(one)}`;
  return { label, file: one, isSource: false, text, identities: [`${label} ${one.architecture}`, one.sha256] };
}

export function claimsOfSource({ name, version, files }: LockedSource): Claim[] {
  return files.map((file) => {
    const label = `${posix.basename(file.path)} of ${name} ${version}`;
    return { label, file, isSource: true, text: `${label} ${placeOf(file)}`, identities: [label] };
  });
}

export function claimsIn({ groups, sources }: Resolution): Claim[] {
  return [...Object.values(groups).flat().map(claimOf), ...sources.flatMap(claimsOfSource)];
}
