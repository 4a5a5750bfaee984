import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { keyOf } from "../base/digest.ts";
import type { Store } from "../store/store.ts";
import { isUntouched, type Scrutiny, writeFileList } from "./file-list.ts";
import type { Image } from "./image.ts";
import type { TreeWriter } from "./tree-writer.ts";

export function rootKey({ layers }: Pick<Image, "layers">): string {
  return keyOf(layers.map(({ digest }) => digest));
}

/** The image as a folder in the store. Its files are those of its layers and of other images, so never write there. */
export function rootFolder(
  store: Store,
  image: Pick<Image, "layers">,
  scrutiny: Scrutiny = "all files",
): Promise<string> {
  return obtainTree(store, rootKey(image), scrutiny, async (root) =>
    (await import("./link-layers.ts")).linkLayers(image.layers, root, store.scope.signal),
  );
}

/** A root folder in the store, which `fill` makes where it is missing or damaged. */
export async function obtainTree(
  store: Store,
  key: string,
  scrutiny: Scrutiny,
  fill: (root: string) => Promise<TreeWriter>,
): Promise<string> {
  const entry = await store.obtain("roots", key, {
    isWhole: (path) => isUntouched(path, scrutiny),
    make: async (draft) => {
      mkdirSync(draft);
      writeFileList(draft, (await fill(join(draft, "root"))).entries);
    },
  });
  return join(entry, "root");
}
