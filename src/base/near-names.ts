import { distance } from "fastest-levenshtein";

/** The known names that `typed` may have meant, nearest first. `simplify` gives the form in which they are compared. */
export function nearNames(
  typed: string,
  known: Iterable<string>,
  simplify: (name: string) => string = (name) => name.toLowerCase(),
): string[] {
  const wanted = simplify(typed).slice(0, 100);
  const tolerance = Math.max(2, Math.floor(wanted.length / 3));
  const editsTo = editsFrom(wanted);
  return [...new Set(known)]
    .map((name) => ({ name, edits: editsTo(simplify(name)) }))
    .filter(({ name, edits }) => edits <= tolerance || (wanted.length >= 4 && simplify(name).startsWith(wanted)))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 4)
    .map(({ name }) => name);
}

/** How far each name is from this one. Two letters in each other's place are the likeliest slip, and count as half. */
export function editsFrom(typed: string): (name: string) => number {
  const swapped = [...typed].map(
    (letter, at) => typed.slice(0, at) + typed.charAt(at + 1) + letter + typed.slice(at + 2),
  );
  return (name) => (name !== typed && swapped.includes(name) ? 0.5 : distance(typed, name));
}
