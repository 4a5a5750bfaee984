import type { GeneratedFile } from "./kind.ts";

export const attributesName = ".gitattributes";

const heading = "# Written by `gpuenv generate`: these files break if git converts their line endings.\n";

/** YAML and JSON mean the same with CRLF. Scripts, patches and Nix's strings do not. */
export function takesCrlf(path: string): boolean {
  return /^[^/]+\.(ya?ml|json)$/.test(path);
}

/** Undoes what `core.autocrlf` does to a checkout. */
export function withLf(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
}

/** What keeps git from converting these files. The text is the same for every kind, since kinds may share a folder. */
export function attributesFor(files: GeneratedFile[]): GeneratedFile[] {
  const fragile = files.map(({ path }) => path).filter((path) => !takesCrlf(path));
  const folders = new Set(fragile.filter((path) => path.includes("/")).map((path) => path.split("/")[0]));
  const top = [attributesName, "Containerfile*", "*.nix"].map((pattern) => `/${pattern} text eol=lf\n`).join("");
  return [
    ...(fragile.length > 0 ? [{ path: attributesName, bytes: heading + top, optional: true }] : []),
    ...[...folders].map((name) => ({
      path: `${name}/${attributesName}`,
      bytes: `${heading}* -text\n`,
      optional: true,
    })),
  ];
}
