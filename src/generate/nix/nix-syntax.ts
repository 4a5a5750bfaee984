import { posix } from "node:path";
import { type Escape, plainText } from "../escapes.ts";

const keywords = new Set(["assert", "else", "if", "in", "inherit", "let", "or", "rec", "then", "with"]);
const controlEscapes: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function nixString(text: string): string {
  return `"${plainText(text).replace(/[\\"\n\r\t]|\$(?=\{)/g, (found) => controlEscapes[found] ?? `\\${found}`)}"`;
}

export function nixName(name: string): string {
  return /^[A-Za-z_][\w'-]*$/.test(name) && !keywords.has(name) ? name : nixString(name);
}

/** An expression for the path that can stand in a list. Nix has literals for only the plainest. */
export function nixPath(path: string): string {
  const start = posix.isAbsolute(path) ? "/" : "./";
  const rest = posix.normalize(path).replace(/^\/|\/$/g, "") || ".";
  return /^[\w.+/-]+$/.test(rest) ? start + rest : `(${start}. + ${nixString(`/${rest}`)})`;
}

export const nixEscapes: Record<string, Escape> = {
  nix: (text) => nixString(plainText(text)),
};
