export type Digest = `sha256:${string}`;

/** An uncompressed tar file in the store. */
export interface Layer {
  digest: Digest;
  size: number;
  file: string;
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
