import { createHash } from "node:crypto";
import { appendFileSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import * as z from "zod";
import { type Bytes, fileBytes } from "../../base/file-bytes.ts";
import { readChunks } from "../../base/file-chunks.ts";
import { type Names, namesIn } from "./name-table.ts";

// An index is 60 MB, of which a resolution reads a few hundred stanzas. So the store has it in compressed pieces, then
// a table of the pieces and the names, the table's size, and a hash of the index's SHA-256 and all of that.

const pieceSize = 1 << 16;
const [sizeBytes, sealBytes] = [4, 32];

const table = z.object({
  length: z.int(),
  ends: z.array(z.int()),
  names: z.object({ packages: z.string(), providers: z.string(), essential: z.array(z.string()) }),
});

export async function packIndex(plain: string, packed: string, sha256: string, signal: AbortSignal): Promise<void> {
  const bytes = fileBytes(plain);
  const seal = createHash("sha256").update(sha256);
  let size = 0;
  const append = (part: Buffer): number => {
    seal.update(part);
    appendFileSync(packed, part);
    size += part.length;
    return size;
  };
  writeFileSync(packed, "");
  const ends: number[] = [];
  for (let start = 0; start < bytes.length; start += pieceSize) {
    ends.push(append(deflateRawSync(bytes.subarray(start, start + pieceSize), { level: 1 })));
    await setImmediate(undefined, { signal });
  }
  const contents = inPresentHeap(() =>
    Buffer.from(JSON.stringify({ length: bytes.length, ends, names: namesIn(bytes) })),
  );
  append(contents);
  append(Buffer.from(Uint32Array.of(contents.length).buffer));
  appendFileSync(packed, seal.digest());
}

/** When many new objects survive, V8 gives them 30 MB more, and keeps that for the rest of the build. */
function inPresentHeap<T>(work: () => T): T {
  setFlagsFromString("--semi-space-growth-factor=1");
  try {
    return work();
  } finally {
    setFlagsFromString("--semi-space-growth-factor=2");
  }
}

/** It was packed here from the index with this hash, and has not been damaged. */
export async function isSealed(packed: string, sha256: string): Promise<boolean> {
  const file = fileBytes(packed);
  const seal = createHash("sha256").update(sha256);
  let left = file.length - sealBytes;
  for await (const chunk of readChunks(packed, { reuse: true })) {
    seal.update(chunk.subarray(0, Math.max(left, 0)));
    left -= chunk.length;
  }
  return file.length > sealBytes && seal.digest().equals(file.subarray(file.length - sealBytes, file.length));
}

export function openPacked(packed: string): { bytes: Bytes; names: Names } {
  const file = fileBytes(packed);
  const tableEnd = file.length - sealBytes - sizeBytes;
  const tableStart = tableEnd - file.subarray(tableEnd, tableEnd + sizeBytes).readUInt32LE();
  const { length, ends, names } = inPresentHeap(() =>
    table.parse(JSON.parse(file.subarray(tableStart, tableEnd).toString())),
  );
  const subarray = (start: number, end: number): Buffer => {
    const first = Math.floor(start / pieceSize);
    const pieces = ends
      .slice(first, Math.ceil(end / pieceSize))
      .map((pieceEnd, index) =>
        inflateRawSync(file.subarray(ends[first + index - 1] ?? 0, pieceEnd), { chunkSize: pieceSize }),
      );
    return Buffer.concat(pieces).subarray(start - first * pieceSize, end - first * pieceSize);
  };
  return { bytes: { length, subarray }, names };
}
