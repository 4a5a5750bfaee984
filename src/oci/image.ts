import { type Digest, hexOf } from "../base/digest.ts";

/** An uncompressed tar. The store holds it taken apart, in `folder`. */
export interface Layer {
  digest: Digest;
  size: number;
  folder: string;
}

/** In the store. The bare digest names the whole tar file that gpuenv 0.1.0 kept. */
export function layerKey(digest: Digest): string {
  return `${hexOf(digest)}.parts`;
}

/** A whole image in the store. */
export interface Image {
  /** The digest of `configuration`. */
  id: Digest;
  /** The OCI image configuration, byte for byte. */
  configuration: string;
  layers: Layer[];
  /** The variables that the configuration sets. */
  env: Record<string, string>;
  /** Such as `gfx803-rusticl`. */
  tag: string;
}

/** An image in results: `size` is the bytes of its uncompressed layers, and `layers` their digests. */
export interface ImageSummary {
  id: string;
  size: number;
  layers: string[];
}

export function summariseImage({ id, layers }: Image): ImageSummary {
  return { id, size: layers.reduce((sum, { size }) => sum + size, 0), layers: layers.map(({ digest }) => digest) };
}

/** Docker and Podman agree on a name only when it has a host. */
export const imageRepository = "localhost/gpuenv";

export function imageName({ tag }: Pick<Image, "tag">): string {
  return `${imageRepository}:${tag}`;
}
