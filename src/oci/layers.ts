import { existsSync } from "node:fs";
import { type Digest, hexOf } from "../base/digest.ts";
import type { Store } from "../store/store.ts";
import { isUntouched } from "./file-list.ts";
import { type Layer, layerKey } from "./image.ts";

/** The stored layer with this digest, unless it is missing or damaged. With `isTrusting`, damage shows only later. */
export async function findLayer(
  store: Store,
  { digest, size }: { digest: Digest; size?: number },
  isTrusting = false,
): Promise<Layer | undefined> {
  const folder = await store.lease("layers", layerKey(digest));
  if (size !== undefined && (isTrusting ? existsSync(folder) : isUntouched(folder))) return { digest, size, folder };
  const tar = await store.lease("layers", hexOf(digest));
  if (!existsSync(folder) && !existsSync(tar)) return undefined;
  return (await import("./recover-layer.ts")).recoverLayer(store, { digest, folder, tar });
}
