import { appendFileSync, closeSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { fileBytes } from "../base/file-bytes.ts";
import { encodeHeader, paddingAfter, tarBlock } from "../oci/tar-header.ts";
import { type DataMember, headFor } from "./deb-members.ts";
import type { TarSource } from "./hollow-tar.ts";
import type { MappedFile } from "./package-maps.ts";
import { frameOf, type XzBlock, xzBlocks } from "./xz-blocks.ts";

const buffer = Buffer.allocUnsafe(1 << 18);

interface Decoding {
  deb: string;
  data: DataMember;
  /** The names of scratch files begin with it. */
  stem: string;
  /** Writes a package's data to `plain`, at least until that has `enough` bytes. */
  decode(deb: string, plain: string, enough?: number): Promise<void>;
  inTurn<T>(work: () => Promise<T>): Promise<T>;
}

/**
 * A package's tar, whose xz blocks are decoded side by side and removed once they have been read. What lies in `unwanted`
 * files alone is not decoded: they keep their names and sizes, and the rest of them may be zeros.
 */
export function decodedBlocks(unwanted: MappedFile[], { deb, data, stem, decode, inTurn }: Decoding): TarSource {
  const stream = fileBytes(deb, data.start, data.size);
  const decodeBlock = async (block: XzBlock, file: string): Promise<void> => {
    const neededEnd = neededBefore(block.end, unwanted);
    writeFileSync(file, "");
    if (neededEnd <= block.start) return;
    const { header, size, trailer } = frameOf(stream, block);
    const append = (bytes: Buffer): void => appendFileSync(`${file}.deb`, bytes);
    append(Buffer.concat([headFor(deb, data, header.length + size + trailer.length), header]));
    copyPart(deb, data.start + block.offset, data.start + block.offset + size, append);
    append(trailer);
    await decode(`${file}.deb`, file, neededEnd < block.end ? neededEnd - block.start : undefined);
    rmSync(`${file}.deb`);
  };
  const unread = xzBlocks(stream).map((block, index) => {
    const file = `${stem}.${index}`;
    return { ...block, file, decoded: inTurn(() => decodeBlock(block, file)) };
  });

  const copy: TarSource["copy"] = async (start, end, write) => {
    const skipped = unwanted.find(({ offset }) => offset === start && end === start + tarBlock);
    if (skipped) return write(headerOf(skipped));
    for (let [block, position] = [unread[0], start]; block && position < end; block = unread[0]) {
      await block.decoded;
      const until = Math.min(end, block.end);
      if (position < until) copyPart(block.file, position - block.start, until - block.start, write);
      position = Math.max(position, until);
      if (position < block.end) return;
      rmSync(block.file);
      unread.shift();
    }
  };
  return { length: unread.at(-1)?.end ?? 0, copy };
}

function copyPart(file: string, start: number, end: number, write: (bytes: Buffer) => void): void {
  const descriptor = openSync(file, "r");
  try {
    for (let position = start; position < end; position += buffer.length) {
      const part = buffer.subarray(0, end - position);
      write(part.fill(0, readSync(descriptor, part, { position })));
    }
  } finally {
    closeSync(descriptor);
  }
}

function headerOf({ path, size }: MappedFile): Buffer {
  return encodeHeader({ path: `./${path}`, size, type: "File", mode: 0o644 }).block;
}

/** The end of the last byte before `end` that is in none of the files. */
function neededBefore(end: number, unwanted: MappedFile[]): number {
  const last = unwanted.find(
    ({ offset, size }) => offset < end && end <= offset + tarBlock + size + paddingAfter(size),
  );
  return last ? neededBefore(last.offset, unwanted) : end;
}
