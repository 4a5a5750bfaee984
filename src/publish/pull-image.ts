import { createReadStream, createWriteStream, rmSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import type { Digest } from "../base/digest.ts";
import { Failure, systemCode } from "../base/errors.ts";
import { counted, type Reporter } from "../base/reporter.ts";
import type { Descriptor } from "../oci/formats.ts";
import type { Layer } from "../oci/image.ts";
import { storeLayer } from "../oci/layer-writer.ts";
import { findLayer } from "../oci/layers.ts";
import type { Registry } from "../oci/registry/registry.ts";
import { rootFolder } from "../oci/root-folder.ts";
import { imageTag } from "../plan/image-settings.ts";
import type { Plan } from "../plan/plan.ts";
import type { Store } from "../store/store.ts";
import { type PublishedImage, readPublished } from "./published-image.ts";
import type { PulledImage } from "./pulled-images.ts";

type Pulling = { registry: Registry; store: Store; reporter: Reporter };

/** The image that is published for a plan. `version` is a tag or digest; default: the plan's moving tag. */
export async function findPublished(
  registry: Registry,
  plan: Plan,
  version: string = imageTag(plan),
): Promise<PublishedImage> {
  const published = await readPublished(registry, version);
  const hint = "choose a card, stack and apps that are published there, or leave out --pull to build it here";
  if (!published) throw new Failure("not-published", `${registry.name} has no image ${version}`, { hint });
  const { "gpuenv.profile": profile, "gpuenv.stack": stack } = published.labels;
  if (profile === plan.gpu.gfx && stack === plan.stack.name) return published;
  const found = profile ? `is for ${stack} on ${profile}` : "is not a gpuenv image";
  const message = `${version} in ${registry.name} ${found}; wanted ${plan.stack.name} on ${plan.gpu.gfx}`;
  throw new Failure("wrong-image", message, { hint });
}

export async function pullImage(published: PublishedImage, plan: Plan, pulling: Pulling): Promise<PulledImage> {
  const { store } = pulling;
  const { id, configuration, env, lockHash } = published;
  const obtain = (digest: Digest, blob: Descriptor): Promise<Layer> =>
    store.exclusively(
      `${store.root} pull ${digest}`,
      async () => (await findLayer(store, { digest })) ?? pullLayer(digest, blob, pulling),
    );
  const layers = await Promise.all(published.layers.map(({ digest, blob }) => obtain(digest, blob)));
  const image = { id, configuration, env, layers, tag: imageTag(plan) };
  // Unpacking refuses an entry that points outside the root, so no runtime is ever given one.
  await rootFolder(store, image);
  return { image, lockHash };
}

/** The blob is checked whole before any of it is decompressed. */
async function pullLayer(digest: Digest, blob: Descriptor, { registry, store, reporter }: Pulling): Promise<Layer> {
  const file = store.scratchPath();
  const task = reporter.start(`pulling layer ${digest.slice(7, 19)}`, blob.size);
  try {
    await registry.readBlob(blob, (chunks) => pipeline(counted(chunks, task), createWriteStream(file)));
    const decoders = blob.mediaType.endsWith(".tar") ? [] : [createGunzip({ chunkSize: 1 << 20 })];
    const layer = await storeLayer(store, (output) =>
      pipeline([createReadStream(file, { highWaterMark: 1 << 20 }), ...decoders, output], {
        signal: store.scope.signal,
      }),
    );
    if (layer.digest !== digest) throw registry.mismatch(`the layer ${digest}`);
    return layer;
  } catch (error) {
    if (!systemCode(error)?.startsWith("Z_")) throw error;
    throw new Failure("damaged-archive", `the layer ${digest} from ${registry.name} is not gzip`, {
      hint: "copy the image there without recompressing it, or leave out --pull to build it here",
    });
  } finally {
    task.end();
    rmSync(file, { force: true });
  }
}
