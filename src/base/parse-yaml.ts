import { Composer, type CST, type Document, isMap, isNode, isSeq, Lexer, LineCounter, Parser, visit } from "yaml";
import type * as z from "zod";
import { messageOf, Refusal } from "./errors.ts";
import { nearNames } from "./near-names.ts";
import { hasControls, printable } from "./printable.ts";
import type { DocumentKind } from "./read-document.ts";

const maxDepth = 32;
const maxAliases = 100;
const maxTokens = 100_000;

/** What comes along when text is copied from a web page. The parser's own words for these do not help. */
const pastingMistakes: [RegExp, string][] = [
  [/^```/m, "this line is a Markdown fence; remove it and the closing one"],
  [/:\u00a0/, "a no-break space follows the colon; type a plain one"],
];

type Refuse = (offset: number, problem: string, hint?: string) => never;

export function parseYaml<T>(file: string, text: string, kind: DocumentKind<T>): T {
  const lines = new LineCounter();
  const refuse: Refuse = (offset, problem, hint = kind.hint) => {
    const line = Math.max(1, lines.linePos(offset).line);
    throw new Refusal(kind.errorCode, printable(`${file}:${line}: ${problem}`), { hint });
  };

  const composer = new Composer({
    logLevel: "silent",
    ...(kind.plainText && { schema: "failsafe", customTags: ["null"] }),
  });
  const [document, second] = composer.compose(boundedTokens(text, lines, refuse), true);
  if (!document) return refuse(0, "the file is empty");
  if (second) return refuse(second.range[0], "the file holds more than one YAML document");
  const [syntaxError] = document.errors;
  if (syntaxError) {
    const pasted = pastingMistakes.find(([pattern]) => pattern.test(text));
    return pasted ? refuse(text.search(pasted[0]), pasted[1]) : refuse(syntaxError.pos[0], syntaxError.message);
  }
  if (!kind.allowsControls) refuseControls(document, refuse);

  const result = kind.schema.safeParse(dataOf(document, refuse) ?? {}, { reportInput: true });
  if (result.success) return result.data;

  // A mistyped key also shows as a missing one, and the typing mistake is the one to name.
  const { issues } = result.error;
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys");
  if (unknown) {
    const path = [...unknown.path, unknown.keys[0] ?? ""];
    const [near] = nearNames(String(path.at(-1)), keysAt(kind.schema, unknown.path));
    return refuse(offsetOf(document, path), `${path.join(".")}: unknown key`, near && `did you mean "${near}"?`);
  }
  const { path, message, input } = issues[0] ?? { path: [], message: "not valid" };
  const problem = input === undefined ? "this key is required" : message;
  return refuse(offsetOf(document, path), path.length > 0 ? `${path.join(".")}: ${problem}` : problem);
}

/** Stops at the limits while the parser still works token by token, before anything recurses. */
function* boundedTokens(text: string, lines: LineCounter, refuse: Refuse): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let tokens = 0;
  let aliases = 0;
  for (const token of new Lexer().lex(text)) {
    yield* parser.next(token);
    if (parser.stack.length > maxDepth) refuse(parser.offset, `nested deeper than the limit of ${maxDepth} levels`);
    if (++tokens > maxTokens) refuse(parser.offset, `longer than the limit of ${maxTokens} YAML tokens`);
    if (token.startsWith("*") && ++aliases > maxAliases)
      refuse(parser.offset, `more aliases than the limit of ${maxAliases}`);
  }
  yield* parser.end();
}

/** Any key or value may be printed some day, so none may hold what a terminal would obey. */
function refuseControls(document: Document, refuse: Refuse): void {
  visit(document, {
    Scalar(_, { value, range }) {
      if (typeof value === "string" && hasControls(value))
        refuse(range?.[0] ?? 0, `${JSON.stringify(value.slice(0, 80))} holds a control character`);
    },
  });
}

function dataOf(document: Document, refuse: Refuse): unknown {
  try {
    return document.toJS({ maxAliasCount: maxAliases });
  } catch (error) {
    const problem = messageOf(error);
    return refuse(0, /alias count/i.test(problem) ? `aliases expand past the limit of ${maxAliases}` : problem);
  }
}

/** Where the key or item at `path` stands, or else its nearest parent. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parentPath = path.slice(0, -1);
  const parent = document.getIn(parentPath, true);
  const last = path.at(-1);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => String(key) === last)?.key
    : isSeq(parent) && parent.items[Number(last)];
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, parentPath);
}

function keysAt(schema: z.core.$ZodType, path: PropertyKey[]): string[] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return keysAt(def.innerType, path);
  if (def.type === "pipe") return [...keysAt(def.in, path), ...keysAt(def.out, path)];
  if (def.type === "array") return keysAt(def.element, path.slice(1));
  if (def.type === "record") return keysAt(def.valueType, path.slice(1));
  if (def.type !== "object") return [];
  if (path.length === 0) return Object.keys(def.shape);
  const child = def.shape[String(path[0])];
  return child ? keysAt(child, path.slice(1)) : [];
}
