import { appendFileSync, closeSync, openSync, rmSync, truncateSync, writeFileSync, writeSync } from "node:fs";
import { Header } from "tar";
import xz from "xz-decompress";
import { fileBytes } from "../base/file-bytes.ts";
import { type DataMember, withData } from "./deb-members.ts";
import type { MappedFile } from "./package-maps.ts";
import { streamOf, xzBlocks } from "./xz-blocks.ts";

const tarBlock = 512;
/** dpkg-deb decodes a block whole. WebAssembly is slower, and can stop. */
const shortStart = 1 << 20;

interface Skipping {
  deb: string;
  data: DataMember;
  /** The data is appended here. */
  plain: string;
  /** Appends a package's data to `plain`. */
  decode(deb: string): Promise<void>;
}

/** Decodes only the xz blocks that hold more than `unwanted` files. Those files keep their names and sizes alone. */
export async function decodeWithout(unwanted: MappedFile[], { deb, data, plain, decode }: Skipping): Promise<void> {
  const stream = fileBytes(deb, data.start, data.size);
  for (const block of xzBlocks(stream)) {
    const needed = neededBefore(block.end, unwanted) - block.start;
    if (needed > shortStart) {
      const part = `${plain}.block`;
      writeFileSync(part, withData(deb, data, streamOf(stream, block)));
      await decode(part);
      rmSync(part);
    } else if (needed > 0) await decodeStart(streamOf(stream, block), needed, plain);
    truncateSync(plain, data.start + block.end);
  }
  const descriptor = openSync(plain, "r+");
  for (const { offset, size, path } of unwanted) {
    const header = Buffer.alloc(tarBlock);
    new Header({ path: `./${path}`, size, type: "File", mode: 0o644, uid: 0, gid: 0, mtime: new Date(0) }).encode(
      header,
    );
    writeSync(descriptor, header, 0, tarBlock, data.start + offset);
  }
  closeSync(descriptor);
}

/** The end of the last byte before `end` that is in none of the files. */
function neededBefore(end: number, unwanted: MappedFile[]): number {
  const last = unwanted.find(
    ({ offset, size }) => offset < end && end <= offset + tarBlock * (1 + Math.ceil(size / tarBlock)),
  );
  return last ? neededBefore(last.offset, unwanted) : end;
}

async function decodeStart(stream: Buffer[], bytes: number, plain: string): Promise<void> {
  let left = bytes;
  for await (const chunk of new xz.XzReadableStream(new Blob(stream).stream())) {
    appendFileSync(plain, chunk.subarray(0, left));
    left -= chunk.length;
    if (left <= 0) return;
  }
}
