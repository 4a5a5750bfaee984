import { existsSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Digest } from "../base/digest.ts";
import { GpuenvError } from "../base/errors.ts";
import { readChunks } from "../base/file-chunks.ts";
import { unlessGone } from "../store/folder-contents.ts";
import type { Store } from "../store/store.ts";
import { isUntouched } from "./file-list.ts";
import { fileTime } from "./file-time.ts";
import type { Layer } from "./image.ts";
import { contentOf, dropDamaged, readLayer } from "./layer-parts.ts";
import { storeLayer } from "./layer-writer.ts";

/** The layer, if its bytes are right: from parts that have been touched, or from the tar of an earlier release. */
export function recoverLayer(
  store: Store,
  { digest, folder, tar }: { digest: Digest; folder: string; tar: string },
): Promise<Layer | undefined> {
  const { signal } = store.scope;
  const recover = async (): Promise<Layer | undefined> => {
    if (existsSync(folder)) return restamp(digest, folder, signal);
    if (!existsSync(tar)) return undefined;
    const layer = await storeLayer(store, (output) => pipeline(readChunks(tar, { signal }), output));
    return layer.digest === digest ? layer : undefined;
  };
  return store
    .exclusively(folder, recover)
    .catch((error: unknown) => (error instanceof GpuenvError ? undefined : Promise.reject(error)));
}

/** Copying a store gives its files new times, and leaves them whole. */
async function restamp(digest: Digest, folder: string, signal: AbortSignal): Promise<Layer> {
  const root = join(folder, "root");
  const parts = unlessGone(() => readdirSync(root), []).map((name) => join(root, name));
  const inTar = parts.filter((path) => path !== contentOf({ folder }, "members"));
  const layer = { digest, folder, size: inTar.reduce((sum, path) => sum + statSync(path).size, 0) };
  if (isUntouched(folder)) return layer;
  for await (const _ of readLayer(layer, signal));
  for (const path of parts) utimesSync(path, fileTime, fileTime);
  if (!isUntouched(folder)) throw dropDamaged(layer);
  return layer;
}
