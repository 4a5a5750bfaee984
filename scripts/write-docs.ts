import { writeFileSync } from "node:fs";
import { shippedPath } from "../src/base/installation.ts";
import { loadCatalog } from "../src/catalog/load-catalog.ts";
import { generatedDocs } from "./generated-docs.ts";

for (const [name, text] of Object.entries(await generatedDocs(await loadCatalog())))
  writeFileSync(shippedPath("docs", name), text);
