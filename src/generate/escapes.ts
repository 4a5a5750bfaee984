import * as z from "zod";
import { Refusal } from "../base/errors.ts";
import { shellWord } from "../base/wording.ts";

/** Turns a value into text that the file's language reads back as that value. `options` are the `name=value` pairs. */
export type Escape = (value: unknown, options: unknown) => string;

const lineWidth = 100;

/** The value as text that a file, a variable or an argument can hold. */
export function plainText(value: unknown): string {
  const text = String(z.union([z.string(), z.number()]).parse(value));
  if (/[\0\p{Surrogate}]/u.test(text)) {
    throw new Refusal("unwritable-text", `${JSON.stringify(text)} holds a NUL or half a Unicode character`, {
      hint: "remove that character from the profile or the flag that gave the text",
    });
  }
  return text;
}

/** Names, versions and paths that need no quotes in any language. Anything else is refused. */
function word(value: unknown): string {
  const text = plainText(value);
  if (/^[\w/][\w@+=:,./~-]*$/.test(text)) return text;
  throw new Refusal("unwritable-text", `${JSON.stringify(text)} cannot stand as one word in a generated file`, {
    hint: "use letters, digits, dots, dashes and slashes in the profile or the flag that gave it",
  });
}

/** One line of JSON that YAML reads too: YAML forbids some characters that JSON allows, and breaks lines at others. */
export function json(value: unknown): string {
  return JSON.stringify(z.json().parse(value)).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

const commentOptions = z.strictObject({ indent: z.int().default(0), marker: z.string().default("#") });

/** Wrapped line comments. `indent` is the column at which the template has put the first. */
function comment(value: unknown, options: unknown): string {
  const { indent, marker } = commentOptions.parse(options);
  const lines = [marker];
  for (const piece of plainText(value).match(/[^\s\p{Cc}]+/gu) ?? []) {
    const last = lines.pop() ?? marker;
    const fits = last === marker || indent + last.length + 1 + piece.length <= lineWidth;
    lines.push(...(fits ? [`${last} ${piece}`] : [last, `${marker} ${piece}`]));
  }
  return lines.join(`\n${" ".repeat(indent)}`);
}

/** What every template can use. A kind passes the escapes of its own language to `renderTemplate`. */
export const commonEscapes: Record<string, Escape> = {
  word,
  json,
  comment,
  shell: (value) => shellWord(plainText(value)),
};
