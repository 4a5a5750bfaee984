import { gzipSync } from "node:zlib";
import type { Bytes } from "../base/file-bytes.ts";

// An xz stream is a header, blocks that each decode by themselves, an index of their sizes, and a footer.

const [headerSize, footerSize] = [12, 12];

export interface XzBlock {
  /** Where it lies in the stream, and its size there before padding. */
  offset: number;
  packedSize: number;
  /** What it decodes to. */
  start: number;
  end: number;
}

const padded = (size: number): number => (size + 3) & ~3;

export function xzBlocks(stream: Bytes): XzBlock[] {
  const indexEnd = stream.length - footerSize;
  const indexSize = (stream.subarray(indexEnd, stream.length).readUInt32LE(4) + 1) * 4;
  const index = stream.subarray(indexEnd - indexSize, indexEnd);
  let position = 1;
  const nextNumber = (): number => {
    const byte = index.readUInt8(position++);
    return byte < 128 ? byte : byte - 128 + 128 * nextNumber();
  };
  let [offset, start] = [headerSize, 0];
  return Array.from({ length: nextNumber() }, () => {
    const block = { offset, packedSize: nextNumber(), start, end: start + nextNumber() };
    [offset, start] = [offset + padded(block.packedSize), block.end];
    return block;
  });
}

/** What makes a stream of this block alone, around its `size` bytes. */
export function frameOf(
  stream: Bytes,
  { packedSize, start, end }: XzBlock,
): { header: Buffer; size: number; trailer: Buffer } {
  const header = stream.subarray(0, headerSize);
  const records = [0, 1, ...numberBytes(packedSize), ...numberBytes(end - start)];
  const index = Buffer.concat([Buffer.from(records)], padded(records.length));
  const footer = Buffer.from([index.length / 4, 0, 0, 0, ...header.subarray(6, 8)]);
  const trailer = Buffer.concat([index, crc32(index), crc32(footer), footer, Buffer.from("YZ")]);
  return { header, size: padded(packedSize), trailer };
}

function numberBytes(value: number): number[] {
  return value < 128 ? [value] : [128 + (value % 128), ...numberBytes(Math.floor(value / 128))];
}

/** gzip ends with it. zlib's own function needs Node.js 20.15. */
const crc32 = (bytes: Buffer): Buffer => gzipSync(bytes).subarray(-8, -4);
