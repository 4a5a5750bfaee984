import { rmSync, statSync, utimesSync } from "node:fs";
import { checked, type Digest, digestOfFile, hexOf } from "../base/digest.ts";
import { Failure } from "../base/errors.ts";
import { readChunks } from "../base/file-chunks.ts";
import type { Store } from "../store/store.ts";
import { fileTime } from "./file-time.ts";
import type { Layer } from "./image.ts";

/** The stored layer with this digest, unless it is missing or damaged. */
export async function findLayer(store: Store, digest: Digest, size?: number): Promise<Layer | undefined> {
  const file = await store.lease("layers", hexOf(digest));
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  // Hashing takes too long for every run, so it is kept for a file that has been touched.
  if (stats.mtimeMs !== fileTime * 1000 || stats.size !== size) {
    if ((await digestOfFile(file, store.scope.signal)) !== digest) return undefined;
    utimesSync(file, fileTime, fileTime);
  }
  return { digest, size: stats.size, file };
}

/** Stores the tar that `produce` writes to a new file. Nothing is stored if it throws. */
export async function storeLayer(store: Store, produce: (file: string) => Promise<void>): Promise<Layer> {
  const draft = store.scratchPath();
  await produce(draft);
  const digest = await digestOfFile(draft, store.scope.signal);
  utimesSync(draft, fileTime, fileTime);
  return { digest, size: statSync(draft).size, file: await store.put("layers", hexOf(digest), draft) };
}

/** A layer's bytes. If they turn out not to match its digest, the file is dropped, so that it is made again. */
export function readLayer(layer: Layer, signal?: AbortSignal): AsyncGenerator<Buffer> {
  return checked(readChunks(layer.file, { signal }), layer, () => {
    rmSync(layer.file, { force: true });
    const hint = "run the command again, which makes it anew";
    return new Failure("damaged-store", `${layer.file} was damaged and has been removed`, { hint });
  });
}
