import { isDeepStrictEqual } from "node:util";
import { type Document, isMap, isScalar, isSeq, type Node, type Pair, parseDocument, stringify, visit } from "yaml";
import { exampleLine } from "./starter-file.ts";

const parse = (text: string): Document =>
  parseDocument(text, { schema: "failsafe", customTags: ["null"], logLevel: "silent" });

/**
 * Gives a top-level key of a YAML file these items, and leaves every other byte as it is. An item that takes the place
 * of another, by `identify`, keeps that one's line and comment. Lines end in line feeds.
 */
export function withList(text: string, key: string, items: string[], identify = (item: string) => item): string {
  const document = parse(text);
  const wanted = { ...document.toJS(), [key]: items };
  const edited = splice(text, document, key, items, identify);
  const check = edited === undefined ? undefined : parse(edited);
  if (edited !== undefined && check?.errors.length === 0 && isDeepStrictEqual(check.toJS(), wanted)) return edited;

  // Anchors and the like. The library keeps the comments too, and lays the file out in its own way.
  visit(document, {
    Alias: (_, alias) =>
      Object.assign(document.createNode(alias.resolve(document)?.toJS(document)), { comment: alias.comment }),
  });
  const old = document.get(key, true);
  const nodeOf = (item: string): unknown =>
    (isSeq(old) && old.items.find((one) => isScalar(one) && one.value === item)) || document.createNode(item);
  const { comment, commentBefore } = (old ?? {}) as Partial<Node>;
  const list = Object.assign(document.createNode([], { flow: true }), { comment, commentBefore });
  document.set(key, Object.assign(list, { items: items.map(nodeOf) }));
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 });
}

/** Plain where YAML reads it back as the same text. */
function scalar(item: string, style: "flow" | "block"): string {
  const written = stringify([item], { collectionStyle: style, flowCollectionPadding: false, lineWidth: 0 }).trim();
  return style === "flow" ? written.slice(1, -1) : written.slice(2);
}

const flowList = (items: string[]): string => `[${items.map((item) => scalar(item, "flow")).join(", ")}]`;
const lineStart = (text: string, offset: number): number => text.lastIndexOf("\n", offset - 1) + 1;
const lineEnd = (text: string, offset: number): number => (text.indexOf("\n", offset) + 1 || text.length + 1) - 1;

function splice(
  text: string,
  { contents }: Document,
  key: string,
  items: string[],
  identify: (item: string) => string,
): string | undefined {
  const pairs = (isMap(contents) ? contents.items : []) as Pair<Node, Node | null>[];
  const pair = pairs.find((one) => isScalar(one.key) && one.key.value === key);
  if (!pair) return withNewKey(text, key, `${key}: ${flowList(items)}`);
  const { value } = pair;
  const [start, end] = value?.range ?? [];
  if (start === undefined || end === undefined) return undefined;
  const colonEnd = text.indexOf(":", pair.key.range?.[1]) + 1;
  if (start === end) return `${text.slice(0, colonEnd)} ${flowList(items)}${text.slice(colonEnd)}`;
  const spansLines = text.slice(start, end).trimEnd().includes("\n");
  if (!isSeq(value) || (value.flow && !spansLines)) {
    const kept = isSeq(value) ? value.items.filter(isScalar) : [];
    const spelt = (item: string): string => {
      const range = kept.find((one) => one.value === item)?.range;
      return range ? text.slice(range[0], range[1]) : scalar(item, "flow");
    };
    const rest = text.slice(start + text.slice(start, end).trimEnd().length);
    return `${text.slice(0, start)}[${items.map(spelt).join(", ")}]${rest}`;
  }
  const old = value.items.flatMap((one) =>
    isScalar(one) && one.range ? { item: String(one.value), range: one.range } : [],
  );
  const edited = withLines(text, old, items, identify, value.flow ? "flow" : "block");
  return items.length > 0 || value.flow ? edited : edited && `${edited.slice(0, colonEnd)} []${edited.slice(colonEnd)}`;
}

/** A list with an item on each line. The comment on a removed item's line goes with it. */
function withLines(
  text: string,
  old: { item: string; range: number[] }[],
  items: string[],
  identify: (item: string) => string,
  style: "flow" | "block",
): string | undefined {
  const [lastStart, lastEnd] = old.at(-1)?.range ?? [];
  if (lastStart === undefined || lastEnd === undefined) return undefined;
  const added = items.filter((item) => !old.some((one) => one.item === item));
  const edits = old
    .filter(({ item }) => !items.includes(item))
    .map(({ item, range: [start = 0, end = 0] }): [number, number, string] => {
      const place = added.findIndex((other) => identify(other) === identify(item));
      const [successor] = place < 0 ? [] : added.splice(place, 1);
      return successor ? [start, end, scalar(successor, style)] : [lineStart(text, start), lineEnd(text, end) + 1, ""];
    });
  const lead = text.slice(lineStart(text, lastStart), lastStart);
  const lines = added.map((item) => `${lead}${scalar(item, style)}${style === "flow" ? "," : ""}\n`).join("");
  const after = lineEnd(text, lastEnd) + 1;
  const lacksComma = style === "flow" && !/^\s*,/.test(text.slice(lastEnd));
  if (lines && lacksComma && !edits.some(([start, end, put]) => !put && start <= lastEnd && lastEnd < end))
    edits.push([lastEnd, lastEnd, ","]);
  edits.push([after, after, lines]);
  const whole = text.endsWith("\n") ? text : `${text}\n`;
  return edits.reduceRight((result, [start, end, put]) => result.slice(0, start) + put + result.slice(end), whole);
}

/** Where `init` has left the key as a commented example, it takes that place. Another comment stays above it. */
function withNewKey(text: string, key: string, line: string): string {
  const commented = new RegExp(`^# ?${key}: *\\[.*\\]$`, "m").exec(text);
  if (!commented) return `${text}${/(^|\n)$/.test(text) ? "" : "\n"}${line}\n`;
  const [before, after] = [text.slice(0, commented.index), text.slice(commented.index + commented[0].length)];
  return `${before}${commented[0] === exampleLine(key) ? "" : `${commented[0]}\n`}${line}${after}`;
}
