import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, rmSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Reporter } from "../base/reporter.ts";
import { type Descriptor, mediaTypes } from "../oci/formats.ts";
import type { Digest, Layer } from "../oci/image.ts";
import { readLayer } from "../oci/layers.ts";
import type { Registry } from "../oci/registry/registry.ts";
import type { Store } from "../store/store.ts";
import type { PublishedImage } from "./published-image.ts";

/** Gets layers into a registry, each at most once. */
export class LayerUploads {
  private readonly registry: Registry;
  private readonly store: Store;
  private readonly reporter: Reporter;
  private readonly known = new Map<Digest, Descriptor>();

  constructor(registry: Registry, store: Store, reporter: Reporter) {
    this.registry = registry;
    this.store = store;
    this.reporter = reporter;
  }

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
    await pipeline(readLayer(layer), gzip, createWriteStream(file)).finally(task.end);
    return { mediaType: mediaTypes.gzipLayer, digest: `sha256:${hash.digest("hex")}`, size: statSync(file).size };
  }

  private async send(blob: Descriptor, file: string): Promise<void> {
    const task = this.reporter.start(`uploading ${blob.digest.slice(7, 19)}`, blob.size);
    const counted = async function* (): AsyncGenerator<Buffer> {
      for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) {
        task.advance(chunk.length);
        yield chunk;
      }
    };
    await this.registry.putBlob(blob, () => Readable.from(counted(), { objectMode: false })).finally(task.end);
  }
}
