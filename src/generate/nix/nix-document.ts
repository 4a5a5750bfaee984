import { commonEscapes } from "../escapes.ts";
import { nixName, nixPath, nixString } from "./nix-syntax.ts";

export class Path {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }
}

/** An attribute's value, with paragraphs to stand above its name. */
export class Commented {
  readonly comments: string[];
  readonly value: NixValue;

  constructor(comments: string[], value: NixValue) {
    this.comments = comments;
    this.value = value;
  }
}

export type NixValue = string | boolean | null | Path | NixValue[] | NixSet;

/** An attribute that is `undefined` is left out. */
export interface NixSet {
  [name: string]: NixValue | Commented | undefined;
}

const lineWidth = 100;

/** A file of plain data, between comments. */
export function nixDocument(heading: string, value: NixValue, remarks: string[] = []): string {
  const closing = remarks.flatMap((remark) => ["", commentOf(remark, "")]);
  return `${[commentOf(heading, ""), written(value, ""), ...closing].join("\n")}\n`;
}

function commentOf(text: string, indent: string): string {
  return `${indent}${commonEscapes.comment?.(text, { indent: indent.length })}`;
}

/** A short set in a list takes one line. No string holds a raw line break, so each of those is layout. */
function folded(text: string, indent: string): string {
  const line = text.replace(/\n */g, " ");
  return /^ *#/m.test(text) || indent.length + line.length > lineWidth ? text : line;
}

function written(value: NixValue, indent: string): string {
  if (typeof value === "string") return nixString(value);
  if (value === null || typeof value === "boolean") return String(value);
  if (value instanceof Path) return nixPath(value.path);
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    const items = value.map((item) => folded(written(item, inner), inner));
    const inOneLine = ["[", ...items, "]"].join(" ");
    // A path always has a space after it, by which own-files.ts finds it.
    const isShort = inner.length + inOneLine.length <= lineWidth || value.some((item) => item instanceof Path);
    if (isShort && !inOneLine.includes("\n")) return inOneLine;
    return ["[", ...items.map((item) => inner + item), `${indent}]`].join("\n");
  }
  const lines = Object.entries(value).flatMap(([name, field]) => {
    if (field === undefined) return [];
    const { comments, value } = field instanceof Commented ? field : { comments: [], value: field };
    return [...comments.map((text) => commentOf(text, inner)), `${inner}${nixName(name)} = ${written(value, inner)};`];
  });
  return lines.length === 0 ? "{ }" : ["{", ...lines, `${indent}}`].join("\n");
}
