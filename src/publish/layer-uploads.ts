import { createHash } from "node:crypto";
import { createWriteStream, rmSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Digest } from "../base/digest.ts";
import { readChunks } from "../base/file-chunks.ts";
import { counted, type Reporter } from "../base/reporter.ts";
import { type Descriptor, mediaTypes } from "../oci/formats.ts";
import type { Layer } from "../oci/image.ts";
import { readLayer } from "../oci/layer-parts.ts";
import type { Registry } from "../oci/registry/registry.ts";
import type { Store } from "../store/store.ts";
import type { PublishedImage } from "./published-image.ts";

/** Gets layers into a registry, each at most once. */
export class LayerUploads {
  private readonly known = new Map<Digest, Descriptor>();

  constructor(
    private readonly registry: Registry,
    private readonly store: Store,
    private readonly reporter: Reporter,
  ) {}

  /** Another machine's zlib may have compressed the same layer to other bytes, so published blobs are taken over. */
  learnFrom({ layers }: PublishedImage): void {
    for (const { digest, blob } of layers) this.known.set(digest, blob);
  }

  async upload(layer: Layer): Promise<{ blob: Descriptor; uploadedBytes: number }> {
    const known = this.known.get(layer.digest);
    if (known && (await this.registry.hasBlob(known))) return { blob: known, uploadedBytes: 0 };

    const file = this.store.scratchPath();
    try {
      const blob = await this.compress(layer, file);
      const isThere = await this.registry.hasBlob(blob);
      if (!isThere) await this.send(blob, file);
      this.known.set(layer.digest, blob);
      return { blob, uploadedBytes: isThere ? 0 : blob.size };
    } finally {
      rmSync(file, { force: true });
    }
  }

  private async compress(layer: Layer, file: string): Promise<Descriptor> {
    const task = this.reporter.start(`compressing layer ${layer.digest.slice(7, 19)}`);
    const hash = createHash("sha256");
    const gzip = createGzip({ chunkSize: 1 << 20 }).on("data", (chunk) => hash.update(chunk));
    await pipeline(readLayer(layer, this.store.scope.signal), gzip, createWriteStream(file)).finally(task.end);
    return { mediaType: mediaTypes.gzipLayer, digest: `sha256:${hash.digest("hex")}`, size: statSync(file).size };
  }

  private async send(blob: Descriptor, file: string): Promise<void> {
    const task = this.reporter.start(`uploading ${blob.digest.slice(7, 19)}`, blob.size);
    await this.registry
      .putBlob(blob, () => Readable.from(counted(readChunks(file), task), { objectMode: false }))
      .finally(task.end);
  }
}
