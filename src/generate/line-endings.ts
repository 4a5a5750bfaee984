import type { GeneratedFile } from "./kind.ts";
import type { Found } from "./output-folder.ts";

const attributesName = ".gitattributes";

const heading = "# Written by `gpuenv generate`: these files break if git converts their line endings.\n";

/** YAML and JSON mean the same with CRLF. Scripts, patches and Nix's strings do not. */
export function takesCrlf(path: string): boolean {
  return /^[^/]+\.(ya?ml|json)$/.test(path);
}

/** Undoes what `core.autocrlf` does to a checkout. */
export function withLf(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
}

// The same for every kind, since kinds may share a folder.
const patterns = [attributesName, "Containerfile*", "*.nix", "gpuenv-build/**", "patches/**", "smoke/**"];
const fragileFile = /^(Containerfile|[^/]+\.nix$|(gpuenv-build|patches|smoke)\/)/;
const attributes = heading + patterns.map((pattern) => `/${pattern} -text\n`).join("");

/** What keeps git from converting these files. A .gitattributes of the user's stays, and each folder then gets one. */
export function attributesFor(files: GeneratedFile[], look: (path: string) => Found): GeneratedFile[] {
  const fragile = files.map(({ path }) => path).filter((path) => fragileFile.test(path));
  const isFree = ({ path, bytes }: GeneratedFile): boolean => {
    const found = look(path);
    return found.type === "nothing" || (found.type === "file" && withLf(found.bytes).toString() === bytes);
  };
  const top = { path: attributesName, bytes: attributes };
  if (fragile.length > 0 && isFree(top)) return [top];
  const folders = new Set(fragile.filter((path) => path.includes("/")).map((path) => path.split("/")[0]));
  return [...folders]
    .map((name) => ({ path: `${name}/${attributesName}`, bytes: `${heading}* -text\n` }))
    .filter(isFree);
}
