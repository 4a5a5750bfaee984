import { createHash } from "node:crypto";
import * as z from "zod";
import { readChunks } from "./file-chunks.ts";

export type Digest = `sha256:${string}`;

// Marked pure, so that a bundle that only hashes goes without zod.
export const digest = /* @__PURE__ */ (() => z.templateLiteral(["sha256:", z.string().regex(/^[0-9a-f]{64}$/)]))();

export function digestOf(content: string | Uint8Array): Digest {
  return `sha256:${createHash("sha256").update(content).digest("hex")}`;
}

export async function digestOfFile(file: string, signal?: AbortSignal): Promise<Digest> {
  const hash = createHash("sha256");
  for await (const chunk of readChunks(file, { reuse: true, signal })) hash.update(chunk);
  return `sha256:${hash.digest("hex")}`;
}

export function hexOf(value: Digest): string {
  return value.slice("sha256:".length);
}

/** A store key for whatever these inputs decide. */
export function keyOf(...inputs: unknown[]): string {
  return hexOf(digestOf(JSON.stringify(inputs)));
}

/** Passes chunks on, and ends in `mismatch`'s error unless they are the expected bytes. It stops early at too many. */
export async function* checked(
  chunks: AsyncIterable<Buffer>,
  expected: { digest: Digest; size: number },
  mismatch: (size: number, digest: Digest) => Error,
): AsyncGenerator<Buffer> {
  const hash = createHash("sha256");
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > expected.size) break;
    hash.update(chunk);
    yield chunk;
  }
  const found: Digest = `sha256:${hash.digest("hex")}`;
  if (size !== expected.size || found !== expected.digest) throw mismatch(size, found);
}
