import { closeSync, fstatSync, openSync, readSync, writeFileSync, writeSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import xz from "xz-decompress";
import { Failure } from "../base/errors.ts";
import { fileBytes } from "../base/file-bytes.ts";
import { readChunks } from "../base/file-chunks.ts";
import { memberParser } from "../oci/tar-members.ts";
import type { TreeWriter } from "../oci/tree-writer.ts";
import { type IsWanted, unpackTar } from "../oci/unpack-tar.ts";

// A .deb is an ar archive of debian-binary, control.tar and data.tar, in that order.

const signatureLength = "!<arch>\n".length;
const memberHeaderLength = 60;

export interface DataMember {
  /** Such as `data.tar.xz`. */
  name: string;
  /** Where its content begins. Its header lies just before. */
  start: number;
  size: number;
}

export function findMember(deb: string, part: "control" | "data"): DataMember {
  const descriptor = openSync(deb, "r");
  try {
    const header = Buffer.alloc(memberHeaderLength);
    const end = fstatSync(descriptor).size;
    for (let offset = signatureLength; offset + memberHeaderLength <= end; ) {
      readSync(descriptor, header, 0, memberHeaderLength, offset);
      const name = header.toString("latin1", 0, 16).replace(/[ /]+$/, "");
      const size = Number(/^\d+/.exec(header.toString("latin1", 48, 58)));
      const start = offset + memberHeaderLength;
      if (name.startsWith(`${part}.tar`)) return { name, start, size };
      offset = start + size + (size % 2);
    }
  } finally {
    closeSync(descriptor);
  }
  throw new Failure("damaged-archive", `${deb} is not a Debian package`, { hint: "check the lock that names it" });
}

export type ControlFiles = Map<string, { content: Buffer; mode: number }>;

/** Nothing, for the rare package that does not compress them with xz. */
export async function readControlFiles(deb: string): Promise<ControlFiles | undefined> {
  const { name, start, size } = findMember(deb, "control");
  if (name !== "control.tar.xz") return undefined;
  const tar = await buffer(new xz.XzReadableStream(new Blob([fileBytes(deb).subarray(start, start + size)]).stream()));
  const files: ControlFiles = new Map();
  // The tar comes in one piece, so each file does.
  memberParser(({ kind, path, mode }, entry) => {
    if (kind !== "file") return;
    files.set(path, { content: Buffer.alloc(0), mode });
    entry.on("data", (content) => files.set(path, { content, mode }));
  }).end(tar);
  return files;
}

function dataHeader(name: string, size: number): string {
  return `${name.padEnd(16)}${"0".padEnd(12)}0     0     100644  ${String(size).padEnd(10)}\`\n`;
}

/** What comes before other data of this size, in the same format. */
export function headFor(deb: string, { name, start }: DataMember, size: number): Buffer {
  return Buffer.concat([fileBytes(deb).subarray(0, start - memberHeaderLength), Buffer.from(dataHeader(name, size))]);
}

/** Writes the package to `plain` with its data uncompressed, which `appendData` adds. */
export async function rewritePlain(
  deb: string,
  plain: string,
  appendData: (data: DataMember) => Promise<void>,
): Promise<void> {
  const data = findMember(deb, "data");
  writeFileSync(plain, fileBytes(deb).subarray(0, data.start));
  await appendData(data);
  const descriptor = openSync(plain, "r+");
  writeSync(
    descriptor,
    dataHeader("data.tar", fstatSync(descriptor).size - data.start),
    data.start - memberHeaderLength,
  );
  closeSync(descriptor);
}

export function unpackPlain(
  plain: string,
  tree: TreeWriter,
  isWanted: IsWanted | undefined,
  signal: AbortSignal,
): Promise<void> {
  // Each chunk is whole blocks, of which the parser keeps none.
  return unpackTar(readChunks(plain, { start: findMember(plain, "data").start, reuse: true, signal }), tree, isWanted);
}
