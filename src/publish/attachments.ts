import { jsonOf } from "../base/json-of.ts";
import { type Descriptor, describe, imageIndex, mediaTypes } from "../oci/formats.ts";
import type { Registry, StoredManifest } from "../oci/registry/registry.ts";

export interface Attachment {
  /** Its media type. */
  type: string;
  fileName: string;
  text: string;
  annotations?: Record<string, string>;
}

export function storedManifest(mediaType: string, fields: object): StoredManifest {
  const text = JSON.stringify({ schemaVersion: 2, mediaType, ...fields });
  return { descriptor: describe(mediaType, text), text };
}

export async function uploadText(registry: Registry, mediaType: string, text: string): Promise<Descriptor> {
  const blob = describe(mediaType, text);
  if (!(await registry.hasBlob(blob))) await registry.putBlob(blob, text);
  return blob;
}

/** Attaches files as OCI referrers, which changes neither the image's ID nor its manifest. */
export async function attach(registry: Registry, subject: Descriptor, attachments: Attachment[]): Promise<void> {
  const config = await uploadText(registry, mediaTypes.empty, "{}");
  const unlisted: Descriptor[] = [];
  for (const { type: artifactType, fileName, text, annotations } of attachments) {
    const file = {
      ...(await uploadText(registry, artifactType, text)),
      annotations: { "org.opencontainers.image.title": fileName },
    };
    const manifest = storedManifest(mediaTypes.manifest, {
      artifactType,
      config,
      layers: [file],
      subject,
      annotations,
    });
    const { listsReferrers } = await registry.putManifest(manifest.descriptor.digest, manifest);
    if (!listsReferrers) unlisted.push({ ...manifest.descriptor, artifactType, annotations });
  }
  if (unlisted.length > 0) await listUnderTag(registry, subject, unlisted);
}

/** The specification's way for a registry with no referrers API: an index under a tag named after the subject. */
async function listUnderTag(registry: Registry, subject: Descriptor, added: Descriptor[]): Promise<void> {
  const tag = subject.digest.replace(":", "-");
  const listed = imageIndex.safeParse(jsonOf((await registry.getManifest(tag))?.text ?? "")).data?.manifests ?? [];
  const fresh = added.filter(({ digest }) => !listed.some((entry) => entry.digest === digest));
  if (fresh.length > 0)
    await registry.putManifest(tag, storedManifest(mediaTypes.index, { manifests: [...listed, ...fresh] }));
}
