import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };

export const gpuenvVersion: string = manifest.version;

declare const BUNDLED: boolean;

// The bundles lie in dist/.
const root = fileURLToPath(new URL(typeof BUNDLED === "boolean" ? ".." : "../..", import.meta.url));

/** The path of something that ships with gpuenv, such as `profiles` or `images/smoke`. */
export function shippedPath(...parts: string[]): string {
  return join(root, ...parts);
}
