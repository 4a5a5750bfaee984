import * as z from "zod";
import { sourceDateEpoch } from "../../oci/file-time.ts";
import { imageRepository } from "../../oci/image.ts";
import { type Engine, explainEngineError, httpStatus } from "./engine.ts";
import type { EngineImage } from "./engine-image.ts";

const listing = z.array(
  z.object({ Id: z.string(), Created: z.number(), Size: z.number(), RepoTags: z.array(z.string()).nullish() }),
);

/** Removes the images that gpuenv has loaded. One that also has a name of the user's only loses ours. */
export async function pruneImages(
  engine: Engine,
  isKept: (id: string, names: string[]) => boolean,
  dryRun: boolean,
): Promise<EngineImage[]> {
  const { client } = engine;
  const explain = (error: unknown): Promise<never> => Promise.reject(explainEngineError(engine, error));
  const remove = async (references: string[]): Promise<EngineImage["fate"]> => {
    try {
      for (const reference of references) await client.getImage(reference).remove();
      return "removed";
    } catch (error) {
      const status = httpStatus(error);
      return status === 404 ? "removed" : status === 409 ? "in use" : explain(error);
    }
  };
  const images: EngineImage[] = [];
  const labelled = await client.listImages({ filters: { label: ["gpuenv.stack"] } }).then(listing.parse, explain);
  // An image that is built on one of ours inherits the label, and has a later date.
  for (const { Id: id, Size: size, RepoTags } of labelled.filter(({ Created }) => Created === sourceDateEpoch)) {
    const tags = (RepoTags ?? []).filter((tag) => tag !== "<none>:<none>");
    const names = tags.filter((tag) => tag.startsWith(`${imageRepository}:`));
    if (names.length === 0 && tags.length > 0) continue;
    const references = names.length > 0 ? names : [id];
    const fate = isKept(id, names) ? "kept" : dryRun ? "would be removed" : await remove(references);
    images.push({ id, names, size, fate });
  }
  return images;
}
