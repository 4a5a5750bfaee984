import { cardNamed } from "./card.ts";
import { type Clue, compilePattern } from "./cause-profile.ts";
import type { Fact, Sighting } from "./fact.ts";
import type { Knowledge } from "./knowledge.ts";

const mostSightings = 32;
const longestQuote = 400;

/** The text and the facts at hand, searched by clue. Each pattern runs over the text once. */
export class Observations {
  private readonly text: string;
  private readonly facts: Fact[] = [];
  private readonly byPattern = new Map<string, Sighting[]>();

  constructor(
    lines: string[],
    private readonly knowledge: Knowledge,
  ) {
    this.text = [...new Set(lines)].join("\n");
  }

  add(facts: Fact[]): void {
    this.facts.push(...facts);
  }

  has(clue: Clue): boolean {
    return this.find(clue).length > 0;
  }

  /** `asking` holds the facts that are being looked for already, since a user's may be defined in a circle. */
  find(clue: Clue, asking: string[] = []): Sighting[] {
    if (typeof clue === "string") return this.matches(clue);
    const { fact, like } = clue;
    if (asking.includes(fact)) return [];
    const definitions = this.knowledge.programs.flatMap(({ facts }) =>
      Object.hasOwn(facts, fact) ? (facts[fact] ?? []) : [],
    );
    return [
      ...this.facts.filter(({ name }) => name === fact),
      ...definitions.flatMap((definition) => this.find(definition, [...asking, fact])),
    ].filter(({ evidence }) => !like || compilePattern(like).test(evidence));
  }

  private matches(source: string): Sighting[] {
    const known = this.byPattern.get(source);
    if (known) return known;
    const { text } = this;
    const pattern = compilePattern(source);
    const sightings: Sighting[] = [];
    for (let match = pattern.exec(text); match && sightings.length < mostSightings; match = pattern.exec(text)) {
      const start = text.lastIndexOf("\n", match.index) + 1;
      const lineEnd = text.indexOf("\n", pattern.lastIndex);
      const end = lineEnd < 0 ? text.length : lineEnd;
      const values = { ...match.groups };
      const evidence = excerpt(text.slice(start, end), match.index - start);
      sightings.push({ evidence, values, card: cardNamed(values, this.knowledge.catalog) });
      pattern.lastIndex = end + 1;
    }
    this.byPattern.set(source, sightings);
    return sightings;
  }
}

/** Lines of the text as evidence. */
export function quote(...lines: (string | undefined)[]): string {
  return lines.flatMap((line) => (line ? excerpt(line) : [])).join("\n");
}

/** A long line, around `position`. Whole words only, so that a name that must be redacted is not cut in two. */
function excerpt(line: string, position = 0): string {
  if (line.length <= longestQuote) return line;
  const start = Math.max(0, Math.min(position - 80, line.length - longestQuote));
  const words = line.slice(start, start + longestQuote).split(" ");
  const [head, tail] = [start > 0, start + longestQuote < line.length];
  const whole = words.length > 4 ? words.slice(head ? 1 : 0, tail ? -1 : undefined) : words;
  return `${head ? "… " : ""}${whole.join(" ")}${tail ? " …" : ""}`;
}
