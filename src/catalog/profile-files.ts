import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shippedPath } from "../base/installation.ts";

const catalogKinds = ["suites", "simulators", "emulators", "stacks", "gpus", "declined", "apps", "libraries"];

export function yamlFilesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => /^[^.].*\.ya?ml$/.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);
}

export function catalogFilesIn(root: string): string[] {
  return catalogKinds.flatMap((kind) => yamlFilesIn(join(root, kind)));
}

/** Changes with any edit to the built-in catalog. */
export function builtInFingerprint(): string {
  const hash = createHash("sha256");
  for (const file of catalogFilesIn(shippedPath("profiles"))) hash.update(readFileSync(file, "utf8"));
  return hash.digest("hex");
}

export function assetFolders(userFolder: string | undefined): string[] {
  return [...(userFolder ? [userFolder] : []), shippedPath("images")];
}
