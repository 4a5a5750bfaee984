import * as z from "zod";
import { digest, digestOf } from "../base/digest.ts";

export const mediaTypes = {
  manifest: "application/vnd.oci.image.manifest.v1+json",
  dockerManifest: "application/vnd.docker.distribution.manifest.v2+json",
  index: "application/vnd.oci.image.index.v1+json",
  configuration: "application/vnd.oci.image.config.v1+json",
  layer: "application/vnd.oci.image.layer.v1.tar",
  gzipLayer: "application/vnd.oci.image.layer.v1.tar+gzip",
  empty: "application/vnd.oci.empty.v1+json",
};

const annotations = z.record(z.string(), z.string()).optional();

export const descriptor = z.looseObject({
  mediaType: z.string(),
  digest,
  size: z.int().nonnegative(),
  artifactType: z.string().optional(),
  annotations,
});
export type Descriptor = z.infer<typeof descriptor>;

export const imageManifest = z.object({ config: descriptor, layers: z.array(descriptor).max(128), annotations });

export const imageIndex = z.object({ manifests: z.array(descriptor) });

export const imageConfiguration = z.object({
  config: z.object({ Env: z.array(z.string()), Labels: annotations }),
  rootfs: z.object({ diff_ids: z.array(digest) }),
});

export function describe(mediaType: string, text: string): Descriptor {
  return { mediaType, digest: digestOf(text), size: Buffer.byteLength(text) };
}
