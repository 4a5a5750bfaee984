import { fstatSync, ftruncateSync, readSync, writeSync } from "node:fs";
import { Header } from "tar";
import { withFields } from "../oci/tar-header.ts";
import type { Lend } from "./loans.ts";

const block = 512;
const worthEmptying = 1 << 20;

export interface Hollowing {
  isWanted(path: string): boolean;
  lend?: Lend;
}

/**
 * Takes large files out of the tar that runs from `start` to the end of an open file. One that is not wanted is left
 * empty, and one that can be lent becomes a link.
 */
export function hollowTar(descriptor: number, start: number, { isWanted, lend }: Hollowing): void {
  const end = fstatSync(descriptor).size;
  const bytes = Buffer.alloc(block);
  let [from, to] = [start, start];
  const standIn = (header: Header): Buffer | undefined => {
    const { type, path = "", size = 0 } = header;
    if (type !== "File" || size < worthEmptying || !path.startsWith("./")) return undefined;
    if (!isWanted(path.slice("./".length))) return withFields(bytes, { size: 0 });
    const loan = lend?.(header);
    if (!loan) return undefined;
    copy(descriptor, from + block, size, loan.file.write);
    loan.file.close();
    return withFields(bytes, { size: 0, link: loan.link });
  };
  // A long name lies in an entry of its own, and the header after it has only a part.
  let isNamedElsewhere = false;
  while (readSync(descriptor, bytes, 0, block, from) === block) {
    const header = new Header(bytes);
    if (!header.cksumValid) break;
    const length = block + Math.ceil((header.size ?? 0) / block) * block;
    const replacement = isNamedElsewhere ? undefined : standIn(header);
    if (replacement) writeAt(descriptor, replacement, to);
    else move(descriptor, from, to, length);
    to += replacement ? block : length;
    from += length;
    isNamedElsewhere = /^NextFile|Extended/.test(header.type);
  }
  move(descriptor, from, to, end - from);
  ftruncateSync(descriptor, to + end - from);
}

function move(descriptor: number, from: number, to: number, length: number): void {
  if (from !== to) copy(descriptor, from, length, (bytes, done) => writeAt(descriptor, bytes, to + done));
}

const buffer = Buffer.allocUnsafe(1 << 18);

function copy(descriptor: number, from: number, length: number, write: (bytes: Buffer, done: number) => void): void {
  for (let done = 0; done < length; done += buffer.length) {
    const count = readSync(descriptor, buffer, 0, Math.min(buffer.length, length - done), from + done);
    write(buffer.subarray(0, count), done);
  }
}

// A disk that is nearly full takes a part, and says why only at the next call.
function writeAt(descriptor: number, bytes: Buffer, position: number): void {
  for (let done = 0; done < bytes.length; ) {
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  }
}
