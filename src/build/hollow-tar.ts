import { fstatSync, ftruncateSync, readSync, writeSync } from "node:fs";
import { Header } from "tar";

const block = 512;
const worthEmptying = 1 << 20;

/** Empties the large files that are not wanted, in the tar that runs from `start` to the end of an open file. */
export function hollowTar(descriptor: number, start: number, isWanted: (path: string) => boolean): void {
  const end = fstatSync(descriptor).size;
  const bytes = Buffer.alloc(block);
  let [from, to] = [start, start];
  // A long name lies in an entry of its own, and the header after it has only a part.
  let isNamedElsewhere = false;
  while (readSync(descriptor, bytes, 0, block, from) === block) {
    const header = new Header(bytes);
    if (!header.cksumValid) break;
    const { type, path = "", size = 0 } = header;
    const length = block + Math.ceil(size / block) * block;
    const isCandidate = type === "File" && size >= worthEmptying && !isNamedElsewhere && path.startsWith("./");
    if (isCandidate && !isWanted(path.slice("./".length))) {
      writeAt(descriptor, withoutContent(bytes), to);
      to += block;
    } else {
      move(descriptor, from, to, length);
      to += length;
    }
    from += length;
    isNamedElsewhere = /^NextFile|Extended/.test(type);
  }
  move(descriptor, from, to, end - from);
  ftruncateSync(descriptor, to + end - from);
}

function withoutContent(header: Buffer): Buffer {
  header.write("00000000000\0", 124);
  header.fill(" ", 148, 156);
  const sum = header.reduce((total, byte) => total + byte, 0);
  header.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
  return header;
}

function move(descriptor: number, from: number, to: number, length: number): void {
  if (from === to || length <= 0) return;
  const buffer = Buffer.allocUnsafe(Math.min(length, 1 << 20));
  for (let done = 0; done < length; done += buffer.length) {
    const count = readSync(descriptor, buffer, 0, Math.min(buffer.length, length - done), from + done);
    writeAt(descriptor, buffer.subarray(0, count), to + done);
  }
}

// A disk that is nearly full takes a part, and says why only at the next call.
function writeAt(descriptor: number, bytes: Buffer, position: number): void {
  for (let done = 0; done < bytes.length; ) {
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  }
}
