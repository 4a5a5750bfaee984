import { appendFileSync, readFileSync } from "node:fs";
import xz from "xz-decompress";
import type { TreeWriter } from "../oci/tree-writer.ts";
import type { IsWanted } from "../oci/unpack-tar.ts";
import { type DataMember, rewritePlain, unpackPlain } from "./deb-members.ts";

/** Unpacks files of a small package with the WebAssembly decoder, and leaves it uncompressed at `plain`. */
export async function unpackHere(
  { deb, plain }: { deb: string; plain: string },
  tree: TreeWriter,
  isWanted: IsWanted,
  signal: AbortSignal,
): Promise<void> {
  await rewritePlain(deb, plain, (data) => decodeHere(deb, data, plain));
  await unpackPlain(plain, tree, isWanted, signal);
}

// From memory, so that downloads get no turn meanwhile: the other cores wait for this.
async function decodeHere(deb: string, { start, size }: DataMember, plain: string): Promise<void> {
  const compressed = new ReadableStream({
    start: (controller) => {
      controller.enqueue(readFileSync(deb).subarray(start, start + size));
      controller.close();
    },
  });
  for await (const chunk of new xz.XzReadableStream(compressed)) appendFileSync(plain, chunk);
}
