import { existsSync, readFileSync } from "node:fs";
import * as z from "zod";
import { shippedPath } from "../base/installation.ts";

let byText: Map<string, unknown> | undefined;

/**
 * The data of a built-in profile, as parsed when gpuenv was built, since parsing YAML is slow.
 * The key is the file's text, so an edited profile is simply not found here.
 */
export function parsedAtBuild(text: string): unknown {
  if (!byText) {
    const file = shippedPath("dist/parsed-profiles.json");
    const pairs: unknown = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];
    byText = new Map(z.array(z.tuple([z.string(), z.unknown()])).parse(pairs));
  }
  return byText.get(text);
}
