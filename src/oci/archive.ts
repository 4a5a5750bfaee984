import { Readable } from "node:stream";
import { type Digest, digestOf, hexOf } from "../base/digest.ts";
import { describe, mediaTypes } from "./formats.ts";
import { type Image, imageName } from "./image.ts";
import { readLayer } from "./layer-parts.ts";
import { encodeHeader, paddingAfter, tarBlock } from "./tar-header.ts";

/** An OCI layout in a tar file, with the `manifest.json` that Docker before 25 needs besides. */
export function imageArchive(image: Image, signal: AbortSignal): Readable {
  return Readable.from(archiveChunks(image), { objectMode: false, signal });
}

const blobPath = (digest: Digest): string => `blobs/sha256/${hexOf(digest)}`;

async function* archiveChunks(image: Image): AsyncGenerator<Buffer> {
  const manifest = JSON.stringify({
    schemaVersion: 2,
    mediaType: mediaTypes.manifest,
    config: describe(mediaTypes.configuration, image.configuration),
    layers: image.layers.map(({ digest, size }) => ({
      mediaType: mediaTypes.layer,
      digest,
      size,
    })),
  });
  const annotations = {
    "io.containerd.image.name": imageName(image),
    "org.opencontainers.image.ref.name": imageName(image),
  };
  const texts = {
    "oci-layout": JSON.stringify({ imageLayoutVersion: "1.0.0" }),
    "index.json": JSON.stringify({
      schemaVersion: 2,
      manifests: [{ ...describe(mediaTypes.manifest, manifest), annotations }],
    }),
    "manifest.json": JSON.stringify([
      {
        Config: blobPath(image.id),
        RepoTags: [imageName(image)],
        Layers: image.layers.map(({ digest }) => blobPath(digest)),
      },
    ]),
    [blobPath(digestOf(manifest))]: manifest,
    [blobPath(image.id)]: image.configuration,
  };
  for (const [path, text] of Object.entries(texts)) yield* member(path, Buffer.byteLength(text), [Buffer.from(text)]);
  for (const layer of image.layers) yield* member(blobPath(layer.digest), layer.size, readLayer(layer));
  yield Buffer.alloc(2 * tarBlock);
}

async function* member(path: string, size: number, content: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Buffer> {
  yield encodeHeader({ path, size, type: "File", mode: 0o644 }).block;
  yield* content;
  if (paddingAfter(size) > 0) yield Buffer.alloc(paddingAfter(size));
}
