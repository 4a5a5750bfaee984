import { existsSync } from "node:fs";
import type { Layer } from "./image.ts";
import { readLayer } from "./layers.ts";
import { TreeWriter } from "./tree-writer.ts";
import { unpackTar } from "./unpack-tar.ts";

/** Makes the folder `root`, holding the layers laid over one another. */
export async function unpackLayers(layers: Layer[], root: string, signal: AbortSignal): Promise<TreeWriter> {
  const tree = new TreeWriter(root);
  for (const layer of layers) {
    try {
      await unpackTar(readLayer(layer, signal), tree);
    } catch (error) {
      // If damage to the file is the reason, reading it to the end says so.
      if (existsSync(layer.file)) for await (const _ of readLayer(layer, signal));
      throw error;
    }
  }
  return tree;
}
