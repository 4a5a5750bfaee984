import type { Digest } from "../base/digest.ts";
import { jsonOf } from "../base/json-of.ts";
import { type Descriptor, imageConfiguration, imageManifest } from "../oci/formats.ts";
import type { Registry, StoredManifest } from "../oci/registry/registry.ts";

/** The annotation that says which lock an image was built from. */
export const lockAnnotation = "gpuenv.lock";

export interface PublishedImage {
  manifest: StoredManifest;
  id: Digest;
  configuration: string;
  env: Record<string, string>;
  labels: Record<string, string>;
  lockHash?: string;
  /** Each uncompressed digest, with the blob that holds it. */
  layers: { digest: Digest; blob: Descriptor }[];
}

/** What a tag or digest names, without its layers; nothing where that is not a single image. */
export async function readPublished(registry: Registry, version: string): Promise<PublishedImage | undefined> {
  const manifest = await registry.getManifest(version);
  const parsed = manifest && imageManifest.safeParse(jsonOf(manifest.text)).data;
  if (!manifest || !parsed) return undefined;
  const configuration = await registry.readText(parsed.config);
  const { config, rootfs } = imageConfiguration.safeParse(jsonOf(configuration)).data ?? {};
  if (!config || rootfs?.diff_ids.length !== parsed.layers.length) return undefined;
  const layers = parsed.layers.flatMap((blob, index) => {
    const digest = rootfs.diff_ids[index];
    return digest ? [{ digest, blob }] : [];
  });
  const env = Object.fromEntries(config.Env.map((pair) => [pair.split("=", 1)[0], pair.slice(pair.indexOf("=") + 1)]));
  const lockHash = parsed.annotations?.[lockAnnotation];
  return { manifest, id: parsed.config.digest, configuration, env, labels: config.Labels ?? {}, lockHash, layers };
}
