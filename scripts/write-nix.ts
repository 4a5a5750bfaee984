// Writes what the repository's flake takes from the profiles.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { shippedPath } from "../src/base/installation.ts";
import { readCatalog } from "../src/catalog/read-catalog.ts";
import { loadNixosProfiles } from "../src/generate/nix/nixos-profiles.ts";
import { generatedNix, generatedNixFolder } from "./generated-nix.ts";

const files = generatedNix(await readCatalog(), await loadNixosProfiles());
rmSync(shippedPath(generatedNixFolder), { recursive: true, force: true });
for (const [path, text] of files) {
  mkdirSync(dirname(shippedPath(path)), { recursive: true });
  writeFileSync(shippedPath(path), text);
}
