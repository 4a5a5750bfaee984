/** Where git's first merge marker stands, and the text with each side's lines alone. */
export function mergeConflict(text: string): { line: number; sides: string[] } | undefined {
  if (!/^(<{7}|>{7})/m.test(text)) return undefined;
  const [ours, theirs]: [string[], string[]] = [[], []];
  // After |||||||, the lines are the common ancestor's.
  const keepers: Record<string, string[][]> = { "<": [ours], "|": [], "=": [theirs], ">": [ours, theirs] };
  let keeping = [ours, theirs];
  let line = 0;
  for (const [index, content] of text.split("\n").entries()) {
    const marker = /^([<|=>])\1{6}/.exec(content)?.[1];
    if (marker) {
      keeping = keepers[marker] ?? [];
      line ||= index + 1;
    } else for (const side of keeping) side.push(content);
  }
  return { line, sides: [ours.join("\n"), theirs.join("\n")] };
}
