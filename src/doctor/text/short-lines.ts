import { cleanPaste } from "../../host/clean-paste.ts";
import { overlap } from "../../host/log-sieve.ts";

const longestLine = 2000;

/** How a container was started tells why it is denied the card. */
const commandPart = /\b(?:sudo )?podman (?:run|exec)\b|\bkeep-groups\b/g;
const typedProgram = /^(?:[^\n$❯]{0,160}[$❯]|\S{1,80}@[^\n#]{1,120}#) (?:sudo )?(?:\S{0,200}\/)?([a-z][\w.+-]{1,30})/gm;

/** A program that was run, as a line that patterns can match. */
export const ranLine = (program: string): string => `(ran ${program})`;

/** The cleaned lines of a paste. Long ones are cut up, which bounds the time that any pattern takes on one. */
export function shortLines(text: string): string[] {
  const lines: string[] = [];
  const cleaned = cleanPaste(text);
  for (const line of cleaned.split("\n")) {
    for (let start = 0; start < line.length; start += longestLine - overlap) {
      lines.push(line.slice(start, start + longestLine));
      if (start + longestLine >= line.length) break;
    }
  }
  // Cleaning drops most lines with a prompt.
  const parts = [...new Set(text.match(commandPart))];
  const programs = [...text.matchAll(typedProgram)].map(([, name = ""]) => ranLine(name));
  return lines.concat(
    parts.filter((part) => !cleaned.includes(part)),
    programs,
  );
}
