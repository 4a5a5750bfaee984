import { Header, type HeaderData, Pax } from "tar";
import { fileTime } from "./file-time.ts";

export const tarBlock = 512;

/** How many zeros fill the last block of so much content. */
export const paddingAfter = (size: number): number => -size & (tarBlock - 1);

/** The header of an entry that root owns. `pax` holds what does not fit into its block, and goes before that. */
export function encodeHeader(entry: HeaderData): { block: Buffer; pax?: Buffer } {
  const fields = { size: 0, uid: 0, gid: 0, mtime: new Date(fileTime * 1000), ...entry };
  const block = Buffer.alloc(tarBlock);
  const needsPax = new Header(fields).encode(block);
  return { block, pax: needsPax ? new Pax(fields).encode() : undefined };
}

/** A header for a file, or with `link` for a symbolic link. Its other bytes stay, which a library's encoder would change. */
export function withFields(
  header: Buffer,
  { size, mode, link }: { size: number; mode?: number; link?: string },
): Buffer {
  const octal = (value: number, digits: number): string => `${value.toString(8).padStart(digits, "0")}\0`;
  const changed = Buffer.from(header);
  if (mode !== undefined) changed.write(octal(mode, 7), 100);
  changed.write(octal(size, 11), 124);
  changed.write((link ? `2${link}` : "0").padEnd(101, "\0"), 156);
  changed.fill(" ", 148, 156);
  const sum = changed.reduce((total, byte) => total + byte, 0);
  changed.write(octal(sum, 6), 148);
  return changed;
}

/** Where a symbolic link's header leads. */
export function linkIn(header: Buffer): string | undefined {
  return header[156] === "2".charCodeAt(0) ? header.toString("latin1", 157, 257).replace(/\0+$/, "") : undefined;
}
