import { hexOf } from "../base/digest.ts";
import { Failure } from "../base/errors.ts";
import { mediaTypes } from "../oci/formats.ts";
import type { Image } from "../oci/image.ts";
import type { Pushed } from "../oci/registry/reference.ts";
import type { Registry } from "../oci/registry/registry.ts";
import { type Attachment, attach, storedManifest, uploadText } from "./attachments.ts";
import type { LayerUploads } from "./layer-uploads.ts";
import { readPublished } from "./published-image.ts";

export interface Publication {
  image: Image;
  annotations: Record<string, string>;
  attachments: Attachment[];
}

/** The tags go up last, so a push that is cut short leaves none on an image that is not whole. */
export async function pushImage(
  registry: Registry,
  uploads: LayerUploads,
  { image, annotations, attachments }: Publication,
): Promise<Pushed> {
  const immutableTag = `${image.tag}-${hexOf(image.id).slice(0, 12)}`;
  const earlier = await readPublished(registry, immutableTag);
  if (earlier && earlier.id !== image.id) {
    throw new Failure("tag-taken", `${registry.name}:${immutableTag} names another image, ${earlier.id}`, {
      hint: "gpuenv never moves that tag; find out who did, remove it from the registry, and publish again",
    });
  }
  const neighbour = earlier ?? (await readPublished(registry, image.tag));
  if (neighbour) uploads.learnFrom(neighbour);

  const layers = await Promise.all(image.layers.map((layer) => uploads.upload(layer)));
  const config = await uploadText(registry, mediaTypes.configuration, image.configuration);
  const manifest =
    earlier?.manifest ??
    storedManifest(mediaTypes.manifest, { config, layers: layers.map(({ blob }) => blob), annotations });
  const { digest } = manifest.descriptor;
  await registry.putManifest(digest, manifest);
  await attach(registry, manifest.descriptor, attachments);
  if (!earlier) await registry.putManifest(immutableTag, manifest);
  await registry.putManifest(image.tag, manifest);
  return {
    reference: `${registry.name}:${image.tag}`,
    immutableReference: `${registry.name}:${immutableTag}`,
    digest,
    uploadedBytes: layers.reduce((sum, { uploadedBytes }) => sum + uploadedBytes, 0),
  };
}
