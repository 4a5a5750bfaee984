import { closeSync, fstatSync, ftruncateSync, openSync, readSync, writeSync } from "node:fs";
import { Header } from "tar";
import { withFields } from "../oci/tar-header.ts";
import type { Loans } from "./loans.ts";

const block = 512;
const worthEmptying = 1 << 20;

export interface Hollowing {
  isWanted(path: string): boolean;
  loans?: Loans;
}

/**
 * Takes large files out of the tar that runs from `start` to the end of an open file. One that is not wanted is left
 * empty, and one that can be lent becomes a link.
 */
export function hollowTar(descriptor: number, start: number, { isWanted, loans }: Hollowing): void {
  const end = fstatSync(descriptor).size;
  const bytes = Buffer.alloc(block);
  let [from, to] = [start, start];
  const standIn = (header: Header): Buffer | undefined => {
    const { type, path = "", size = 0 } = header;
    if (type !== "File" || size < worthEmptying || !path.startsWith("./")) return undefined;
    if (!isWanted(path.slice("./".length))) return withFields(bytes, { size: 0 });
    const loan = loans?.offer(header);
    if (!loan) return undefined;
    const file = openSync(loan.file, "wx", 0o755);
    copy(descriptor, from + block, file, 0, size);
    closeSync(file);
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
    else copy(descriptor, from, descriptor, to, length);
    to += replacement ? block : length;
    from += length;
    isNamedElsewhere = /^NextFile|Extended/.test(header.type);
  }
  copy(descriptor, from, descriptor, to, end - from);
  ftruncateSync(descriptor, to + end - from);
}

function copy(source: number, from: number, target: number, to: number, length: number): void {
  if ((source === target && from === to) || length <= 0) return;
  const buffer = Buffer.allocUnsafe(Math.min(length, 1 << 20));
  for (let done = 0; done < length; done += buffer.length) {
    const count = readSync(source, buffer, 0, Math.min(buffer.length, length - done), from + done);
    writeAt(target, buffer.subarray(0, count), to + done);
  }
}

// A disk that is nearly full takes a part, and says why only at the next call.
function writeAt(descriptor: number, bytes: Buffer, position: number): void {
  for (let done = 0; done < bytes.length; ) {
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  }
}
