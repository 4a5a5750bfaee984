import type { Bytes } from "../../base/file-bytes.ts";
import { piecesOf, scanField, stanzaAt, stanzaStart } from "./stanzas.ts";

/** Where an index has each name. A table is sorted lines of `NAME OFFSET`, which are searched with no parsing. */
export interface Names {
  packages: string;
  providers: string;
  essential: string[];
}

export function namesIn(index: Bytes): Names {
  const [packages, providers, essential]: [string[], string[], string[]] = [[], [], []];
  for (const { piece, start } of piecesOf(index)) {
    // Of one width, so that the lines of one name stay in the index's order.
    const placeOf = (offset: number): string => (start + stanzaStart(piece, offset)).toString(36).padStart(6, "0");
    const [named, provided]: [string[], string[]] = [[], []];
    for (const { value, offset } of scanField(piece, "Package"))
      if (/^\S+$/.test(value)) named.push(`${value} ${placeOf(offset)}\n`);
    for (const { value, offset } of scanField(piece, "Provides")) {
      const place = placeOf(offset);
      for (const [, name] of value.matchAll(/(?:^|,)\s*([^\s,:(]+)/g)) provided.push(`${name} ${place}\n`);
    }
    // Joined, the lines let go of their parts, which take five times their memory.
    packages.push(named.join(""));
    providers.push(provided.join(""));
    for (const { offset } of scanField(piece, "Essential")) essential.push(stanzaAt(piece, offset).package ?? "");
  }
  return { packages: sortedLines(packages), providers: sortedLines(providers), essential };
}

const sortedLines = (texts: string[]): string => (texts.join("").match(/[^\n]*\n/g) ?? []).sort().join("");

export function offsetsOf(name: string, table: string): number[] {
  const prefix = `${name} `;
  // Both are always at the start of a line.
  let [low, high] = [0, table.length];
  while (low < high) {
    const start = table.lastIndexOf("\n", ((low + high) >> 1) - 1) + 1;
    if (table.slice(start, start + prefix.length) < prefix) low = table.indexOf("\n", start) + 1;
    else high = start;
  }
  const offsets: number[] = [];
  for (; table.startsWith(prefix, low); low = table.indexOf("\n", low) + 1)
    offsets.push(Number.parseInt(table.slice(low + prefix.length, table.indexOf("\n", low)), 36));
  return offsets;
}

export function allNames(table: string): string[] {
  return table.match(/^\S+/gm) ?? [];
}
