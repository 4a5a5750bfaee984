import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import * as z from "zod";
import type { Digest } from "./image.ts";

export const digest = z.templateLiteral(["sha256:", z.string().regex(/^[0-9a-f]{64}$/)]);

export function digestOf(content: string | Uint8Array): Digest {
  return `sha256:${createHash("sha256").update(content).digest("hex")}`;
}

export async function digestOfFile(file: string): Promise<Digest> {
  const hash = createHash("sha256");
  // One buffer for the whole file: a stream's chunks pile up faster than they are collected.
  const buffer = Buffer.allocUnsafe(1 << 20);
  const handle = await open(file);
  try {
    for (let read = await handle.read(buffer); read.bytesRead > 0; read = await handle.read(buffer)) {
      hash.update(buffer.subarray(0, read.bytesRead));
    }
  } finally {
    await handle.close();
  }
  return `sha256:${hash.digest("hex")}`;
}

export function hexOf(value: Digest): string {
  return value.slice("sha256:".length);
}

/** A store key for whatever these inputs decide. */
export function keyOf(...inputs: unknown[]): string {
  return hexOf(digestOf(JSON.stringify(inputs)));
}
