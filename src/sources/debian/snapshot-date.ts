import type { Distribution } from "./index-files.ts";
import type { LockedFile, Resolution } from "./locked-packages.ts";

// The snapshot archive answers for a moment with its last import before it. An index is imported some time after the
// date written in it, and Debian replaces it six hours after that date, so a moment between the two is named.
const importDelayMs = 4 * 60 * 60 * 1000;

export function formatSnapshotDate(date: Date): string {
  return date.toISOString().replace(/[-:]|\.\d+/g, "");
}

/** A moment at which the snapshot archive holds `files`, which were chosen from these distributions. */
export function snapshotDate(distributions: Distribution[], files: LockedFile[]): string {
  // Security updates that gave no file must not move the date past a mirror that lags behind them.
  const used = distributions.filter(({ archive }) => archive === "debian" || files.some((f) => f.archive === archive));
  return formatSnapshotDate(new Date(Math.max(...used.map(({ release }) => release.date.getTime())) + importDelayMs));
}

export function filesOf({ groups, sources }: Pick<Resolution, "groups" | "sources">): LockedFile[] {
  return [...Object.values(groups).flat(), ...sources.flatMap(({ files }) => files)];
}
