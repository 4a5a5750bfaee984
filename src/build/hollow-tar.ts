import { Header } from "tar";
import { paddingAfter, tarBlock, withFields } from "../oci/tar-header.ts";
import type { Lend } from "./loans.ts";

const worthEmptying = 1 << 20;

type Write = (bytes: Buffer) => void;

export interface TarSource {
  length: number;
  /** Each part must lie after the last. `write` may not keep its bytes. */
  copy(start: number, end: number, write: Write): Promise<void>;
}

export interface Hollowing {
  isWanted(path: string): boolean;
  lend?: Lend;
}

/** Writes a tar without its large files: one that is not wanted is left empty, and one that can be lent becomes a link. */
export async function hollowTar(tar: TarSource, write: Write, { isWanted, lend }: Hollowing): Promise<void> {
  const standIn = async (header: Header, bytes: Buffer, start: number): Promise<Buffer | undefined> => {
    const { type, path = "", size = 0 } = header;
    if (type !== "File" || size < worthEmptying || !path.startsWith("./")) return undefined;
    if (!isWanted(path.slice("./".length))) return withFields(bytes, { size: 0 });
    const loan = lend?.(header);
    if (!loan) return undefined;
    await tar.copy(start, start + size, loan.file.write).finally(loan.file.close);
    return withFields(bytes, { size: 0, link: loan.link });
  };
  // A long name lies in an entry of its own, and the header after it has only a part.
  let isNamedElsewhere = false;
  for (let start = tarBlock; start <= tar.length; ) {
    const parts: Buffer[] = [];
    await tar.copy(start - tarBlock, start, (part) => parts.push(Buffer.from(part)));
    const bytes = Buffer.concat(parts);
    const header = new Header(bytes);
    const { size = 0 } = header;
    const end = header.cksumValid ? start + size + paddingAfter(size) : tar.length;
    const replacement = isNamedElsewhere || !header.cksumValid ? undefined : await standIn(header, bytes, start);
    write(replacement ?? bytes);
    if (!replacement) await tar.copy(start, end, write);
    start = end + tarBlock;
    isNamedElsewhere = /^NextFile|Extended/.test(header.type);
  }
}
