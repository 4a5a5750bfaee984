import { readFileSync } from "node:fs";
import { digestOf, keyOf } from "../../base/digest.ts";
import { shippedPath } from "../../base/installation.ts";
import type { KitName } from "../../runtime/host-tools.ts";

export const toolsLockPath: string = shippedPath("images/host-tools.lock");

/** The kit's name among the store's roots. A run needs no more of the lock than this. */
export function toolsKey(kit: KitName): string {
  return keyOf("host tools", kit, digestOf(readFileSync(toolsLockPath)));
}
