import type { Found } from "./output-folder.ts";

// The record may have been cloned, and can list any file with its true hash. So a file counts as gpuenv's only where
// the folder itself bears the record out.

type Look = (path: string) => Found;

const notice = "Written by `gpuenv generate";

/** Every name that a release has written at the top of the folder, with words that each such file holds. */
const topFiles: [name: RegExp, words: string][] = [
  [/^(card|default|flake|home-module|nixpkgs-map|options|pin|rocm-overlay|smoke|stack)\.nix$/, notice],
  [/^(Containerfile|compose\.yaml|jobs\.yaml|gpuenv\.yml|\.gitattributes)$/, notice],
  [/^gpuenv-[\w.-]+\.service$/, notice],
  [/^Containerfile\.dockerignore$/, "!gpuenv-build"],
  [/^devcontainer\.json$/, '"name": "gpuenv '],
];

/** Whether gpuenv can have written what lies at `path`. */
export function isOwnFile(path: string, look: Look): boolean {
  const holds = (file: string, words: string): boolean => {
    const found = look(file);
    return found.type === "file" && found.bytes.includes(words);
  };
  if (/^(gpuenv-build|smoke|patches)\/\.gitattributes$/.test(path)) return holds(path, notice);
  if (/^(gpuenv-nix\/[\w.-]+|smoke\/source\.sh)$/.test(path)) return holds(path, notice);
  if (/^gpuenv-build(\/[\w-][\w.+-]*)+$/.test(path)) return holds("Containerfile", notice);
  if (/^smoke(\/[\w-]+)+\.(c|h|cl|comp|glsl|hip|sh)$/.test(path)) return holds("smoke.nix", notice);
  if (/^patches(\/[\w-][\w.+-]*)+$/.test(path))
    return ["nixpkgs-map.nix", "stack.nix"].some((file) => holds(file, notice) && holds(file, `/${path} `));
  return topFiles.some(([name, words]) => name.test(path) && holds(path, words));
}
