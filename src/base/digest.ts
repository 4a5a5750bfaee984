import { createHash } from "node:crypto";
import * as z from "zod";
import type { Digest } from "../oci/image.ts";
import { readChunks } from "./file-chunks.ts";

export const digest = z.templateLiteral(["sha256:", z.string().regex(/^[0-9a-f]{64}$/)]);

export function digestOf(content: string | Uint8Array): Digest {
  return `sha256:${createHash("sha256").update(content).digest("hex")}`;
}

export async function digestOfFile(file: string): Promise<Digest> {
  const hash = createHash("sha256");
  for await (const chunk of readChunks(file, { reuse: true })) hash.update(chunk);
  return `sha256:${hash.digest("hex")}`;
}

export function hexOf(value: Digest): string {
  return value.slice("sha256:".length);
}

/** A store key for whatever these inputs decide. */
export function keyOf(...inputs: unknown[]): string {
  return hexOf(digestOf(JSON.stringify(inputs)));
}
