import { readFileSync, statSync } from "node:fs";
import type * as z from "zod";
import { decodeText } from "./decode-text.ts";
import { messageOf, Refusal } from "./errors.ts";
import { mergeConflict } from "./merge-conflict.ts";

export interface DocumentKind<T> {
  schema: z.ZodType<T>;
  errorCode: string;
  maxBytes: number;
  /** The next step when the file is wrong. */
  hint: string;
  /** For the user's own files, whose scripts may hold escape codes. In any other file they are refused. */
  allowsControls?: boolean;
  /** Numbers and truth values stay the text that was typed, so that `0x67df` is not taken for 26591. */
  plainText?: boolean;
  /** What a file with merge markers gives, from its two sides. Without this, such a file is refused. */
  unmerged?(line: number, sides: string[]): T;
  /** A quicker way to the file's data than parsing YAML. It may give `undefined`. */
  shortcut?: (text: string) => unknown;
}

/** Reads a YAML or JSON file that anybody may have written. A mistake is refused with its file, line and field. */
export async function readDocument<T>(file: string, kind: DocumentKind<T>): Promise<T> {
  const text = readText(file, kind);
  const data = kind.shortcut?.(text);
  // JSON hides a control character behind a backslash. The YAML parser finds it, and its line.
  const isPlain = data !== undefined && (kind.allowsControls || !/[^\t\n\r -~]|\\/.test(text));
  const quick = isPlain ? kind.schema.safeParse(data) : undefined;
  if (quick?.success) return quick.data;
  const conflict = mergeConflict(text);
  if (conflict && kind.unmerged) return kind.unmerged(conflict.line, conflict.sides);
  if (conflict) {
    throw new Refusal(kind.errorCode, `${file}:${conflict.line}: the file holds the markers of an unfinished merge`, {
      hint: "keep the lines that you want, and remove those that begin with <<<<<<<, ======= and >>>>>>>",
    });
  }
  const { parseYaml } = await import("./parse-yaml.ts");
  return parseYaml(file, text, kind);
}

export function readText<T>(file: string, { errorCode, maxBytes, hint }: DocumentKind<T>): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes / 1024} KiB`);
    return decodeText(readFileSync(file)).replace(/\r(?!\n)/g, "\n");
  } catch (cause) {
    throw new Refusal(errorCode, `cannot read ${file}: ${messageOf(cause)}`, { hint, cause });
  }
}
