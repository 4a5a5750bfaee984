import { setImmediate } from "node:timers/promises";
import { isUntouched } from "./file-list.ts";
import type { Layer } from "./image.ts";
import { contentOf, dropDamaged, readMembers } from "./layer-parts.ts";
import { layingOver } from "./tar-members.ts";
import { TreeWriter } from "./tree-writer.ts";

/** Makes the folder `root`, holding the layers laid over one another. Its files are hard links to theirs. */
export async function linkLayers(layers: Layer[], root: string, signal: AbortSignal): Promise<TreeWriter> {
  const tree = new TreeWriter(root);
  for (const layer of layers) {
    if (!isUntouched(layer.folder)) throw dropDamaged(layer);
    const lay = layingOver(tree);
    for (const [index, member] of readMembers(layer).entries()) {
      lay(member, () => tree.sharedFile(member.path, contentOf(layer, index), member.size));
      if (index % 1000 === 0) await setImmediate(undefined, { signal });
    }
  }
  return tree;
}
