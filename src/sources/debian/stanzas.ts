import type { Bytes } from "../../base/file-bytes.ts";

// Debian's control format: stanzas of `Name: value` fields, with an empty line between stanzas.

/** Names are in lower case. The lines of a folded value are joined with line feeds. */
export type Fields = Record<string, string>;

export function parseFields(stanza: string): Fields {
  const fields: Fields = {};
  for (const field of stanza.split(/\n(?![ \t])/)) {
    const colon = field.indexOf(":");
    if (colon <= 0) continue;
    const lines = field.slice(colon + 1).split("\n");
    fields[field.slice(0, colon).toLowerCase()] = lines
      .map((line) => line.trim())
      .join("\n")
      .trim();
  }
  return fields;
}

/** An index in pieces that end between stanzas, so that it need not be in memory at once. */
export function* piecesOf(index: Bytes, from = 0, size = 1 << 16): Generator<{ piece: Buffer; start: number }> {
  for (let start = from, span = size; start < index.length; ) {
    const read = index.subarray(start, start + span);
    const end = start + span >= index.length ? read.length : read.lastIndexOf("\n\n") + 1;
    if (end > 0) yield { piece: read.subarray(0, end), start };
    else if (read.length < span) return;
    span = end > 0 ? size : span * 2;
    start += end;
  }
}

/** Where the stanza that holds the byte at `offset` begins. */
export function stanzaStart(piece: Buffer, offset: number): number {
  const gap = offset === 0 ? -1 : piece.lastIndexOf("\n\n", offset - 1);
  return gap < 0 ? 0 : gap + 2;
}

export function stanzaAt(piece: Buffer, offset: number): Fields {
  const end = piece.indexOf("\n\n", offset);
  return parseFields(piece.toString("utf8", stanzaStart(piece, offset), end < 0 ? piece.length : end));
}

/** Each value of one field in an index, with its place. The other fields are not decoded. */
export function* scanField(index: Buffer, name: string): Generator<{ value: string; offset: number }> {
  const label = Buffer.from(`\n${name}:`);
  const after = (from: number): number => {
    const found = index.indexOf(label, from);
    return found < 0 ? -1 : found + 1;
  };
  const opensIndex = index.subarray(0, label.length - 1).equals(label.subarray(1));
  for (let offset = opensIndex ? 0 : after(0); offset >= 0; offset = after(offset)) {
    let end = index.indexOf(lineFeed, offset);
    while (end >= 0 && (index[end + 1] === space || index[end + 1] === tab)) end = index.indexOf(lineFeed, end + 1);
    yield { value: index.toString("utf8", offset + label.length - 1, end < 0 ? index.length : end).trim(), offset };
  }
}

const [tab, lineFeed, space] = [9, 10, 32];

export interface Checksum {
  sha256: string;
  size: number;
  name: string;
}

/** The lines of a `SHA256` or `Checksums-Sha256` field. */
export function parseChecksums(value: string): Checksum[] {
  return [...value.matchAll(/^([0-9a-f]{64}) +(\d+) +(\S+)$/gm)].map(([, sha256 = "", size, name = ""]) => ({
    sha256,
    size: Number(size),
    name,
  }));
}
