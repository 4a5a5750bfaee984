import { distance } from "fastest-levenshtein";

/** The known names that `typed` may have meant, nearest first. `simplify` gives the form in which they are compared. */
export function nearNames(
  typed: string,
  known: Iterable<string>,
  simplify: (name: string) => string = (name) => name.toLowerCase(),
): string[] {
  const wanted = simplify(typed).slice(0, 100);
  const tolerance = Math.max(2, Math.floor(wanted.length / 3));
  // Two letters in each other's place count as two edits, and are the likeliest slip.
  const swapped = [...wanted].map(
    (letter, at) => wanted.slice(0, at) + wanted.charAt(at + 1) + letter + wanted.slice(at + 2),
  );
  const editsTo = (name: string): number => (name !== wanted && swapped.includes(name) ? 0.5 : distance(wanted, name));
  return [...new Set(known)]
    .map((name) => ({ name, edits: editsTo(simplify(name)) }))
    .filter(({ name, edits }) => edits <= tolerance || (wanted.length >= 4 && simplify(name).startsWith(wanted)))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 4)
    .map(({ name }) => name);
}
