const colourCodes = { red: 31, green: 32, yellow: 33 };
export type Colour = keyof typeof colourCodes;

export function paint(text: string, colour: Colour, stream: NodeJS.WriteStream = process.stdout): string {
  const enabled = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return enabled ? `\u001b[${colourCodes[colour]}m${text}\u001b[0m` : text;
}

/** Rows in aligned columns. */
export function table(rows: string[][], indent = ""): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widthOf(column))).join("  ");
  return rows.map((row) => (indent + line(row)).trimEnd()).join("\n");
}

/** The parts that are not empty, with a blank line between. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
