import { type Lock, sources } from "../lock/lock.ts";
import { type Image, layerKey } from "../oci/image.ts";
import { rootKey } from "../oci/root-folder.ts";
import type { Store } from "../store/store.ts";
import { recordUse } from "../store/uses.ts";
import { toolsKey } from "./host-tools/tools-key.ts";

/** Tells `prune` that the image is used now, and what belongs to it. */
export function recordImage(
  store: Store,
  image: Pick<Image, "id" | "tag" | "layers">,
  { lock, project }: { lock?: Lock; project?: string },
): Promise<void> {
  const { id, tag, layers } = image;
  return recordUse(store, { id, project }, () => ({
    name: tag,
    size: layers.reduce((sum, { size }) => sum + size, 0),
    entries: [
      ...layers.map(({ digest }) => `layers/${layerKey(digest)}`),
      ...[rootKey(image), toolsKey("common"), toolsKey("proot")].map((key) => `roots/${key}`),
      ...sources.flatMap((source) => (lock ? source.filesIn(lock) : [])).map(({ sha256 }) => `downloads/${sha256}`),
    ],
  }));
}
