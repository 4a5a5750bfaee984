import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../base/errors.ts";
import { listOf } from "../base/wording.ts";
import type { Catalog } from "./catalog.ts";

export interface AssetFile {
  /** As a profile would name it, such as `smoke/main.c`. */
  path: string;
  content: Buffer;
}

/** The files behind a profile's `assets` or `patches`, sorted. Modes are not kept: npm and git do not agree on them. */
export function readAssets({ assetFolders }: Pick<Catalog, "assetFolders">, paths: string[]): AssetFile[] {
  return paths.flatMap((path) => {
    const folder = assetFolders.find((candidate) => existsSync(join(candidate, path)));
    if (folder) return filesAt(folder, path);
    throw new Refusal("missing-asset", `a profile names the file ${path}, which does not exist`, {
      hint: `put it below ${listOf(assetFolders, "or")}`,
    });
  });
}

function filesAt(folder: string, path: string, isFile = false): AssetFile[] {
  const location = `${folder}/${path}`;
  if (isFile || !statSync(location).isDirectory()) return [{ path, content: readFileSync(location) }];
  return readdirSync(location, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => filesAt(folder, `${path}/${entry.name}`, entry.isFile()));
}
