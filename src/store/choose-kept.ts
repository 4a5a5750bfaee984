import { type Entry, nameOf, Tally } from "./measure.ts";
import type { Section } from "./store.ts";
import type { UsedEnvironment } from "./uses.ts";

/** With neither, all goes. */
export interface Limits {
  usedSince?: Date;
  mostBytes?: number;
}

/** A few bytes each, and a layer is not found without them. */
const pointers: Section[] = ["steps", "pulls"];

/** What stays besides `spared`: whole environments, the latest first, and then what belongs to none, the newest first. */
export function chooseKept(
  entries: Entry[],
  spared: Entry[],
  environments: UsedEnvironment[],
  { usedSince, mostBytes }: Limits,
): Set<Entry> {
  const isLimited = usedSince !== undefined || mostBytes !== undefined;
  const kept = new Set([...spared, ...entries.filter(({ section }) => isLimited && pointers.includes(section))]);
  const tally = new Tally([...kept]);
  const byName = new Map(entries.map((entry) => [nameOf(entry), entry]));
  const claimed = new Set(environments.flatMap((environment) => environment.entries));
  const loose = entries.filter((entry) => entry.section !== "files" && !claimed.has(nameOf(entry)));
  const candidates = [
    ...environments.map(({ lastUsed, entries }) => ({
      time: lastUsed,
      parts: entries.flatMap((name) => byName.get(name) ?? []),
    })),
    ...loose.sort((a, b) => Number(b.made) - Number(a.made)).map((entry) => ({ time: entry.made, parts: [entry] })),
  ];
  for (const { time, parts } of isLimited ? candidates : []) {
    if (usedSince && time < usedSince) continue;
    if (mostBytes !== undefined && tally.bytes + tally.lacks(parts) > mostBytes) break;
    tally.add(parts);
    for (const part of parts) kept.add(part);
  }
  // A shared file's name costs nothing while a layer has the file.
  for (const entry of entries) if (entry.section === "files" && tally.lacks([entry]) === 0) kept.add(entry);
  return kept;
}
