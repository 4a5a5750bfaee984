import { closeSync, openSync, rmSync, truncateSync, writeFileSync, writeSync } from "node:fs";
import { Header } from "tar";
import { fileBytes } from "../base/file-bytes.ts";
import { type DataMember, withData } from "./deb-members.ts";
import type { MappedFile } from "./package-maps.ts";
import { streamOf, xzBlocks } from "./xz-blocks.ts";

const tarBlock = 512;

interface Skipping {
  deb: string;
  data: DataMember;
  /** The data is appended here. */
  plain: string;
  /** Appends a package's data to `plain`, until that has at least `enough` bytes. */
  decode(deb: string, enough: number): Promise<void>;
}

/** Decodes only the xz blocks that hold more than `unwanted` files. Those files keep their names and sizes alone. */
export async function decodeWithout(unwanted: MappedFile[], { deb, data, plain, decode }: Skipping): Promise<void> {
  const stream = fileBytes(deb, data.start, data.size);
  for (const block of xzBlocks(stream)) {
    const neededEnd = neededBefore(block.end, unwanted);
    if (neededEnd > block.start) {
      const part = `${plain}.block`;
      writeFileSync(part, withData(deb, data, streamOf(stream, block)));
      await decode(part, data.start + neededEnd);
      rmSync(part);
    }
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
