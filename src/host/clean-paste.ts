// Every pattern here is anchored or bounded, so that the time stays linear on any input.

// Terminal titles, colours (also as logs and `cat -v` show them) and the IRC colours of an inxi that is piped.
export const escapes =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
  /\x1b\][^\x07\x1b\n]{0,256}(?:\x07|\x1b\\)|\x1b\[[0-?]{0,64}[ -/]?[@-~]|\x1b[()][0-~]|(?:\^\[|\\e|\\033|\\x1b|\\u001b|[␛\ufffd])\[[\d;]{0,32}[mK]|\x03\d{0,2}/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const invisible = /[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufeff]/g;
const lineEnds = /\r\n?|[\u0085\u2028\u2029]/g;
const spaces = /[^\S\n]{2,}|[^\S\n ]/g;
const fence = /^(?:`{3,9}|~{3,9}) ?[\w-]{0,20}$/;
const prompt =
  /^(?:\([\w.-]{1,40}\) )?(?:\[[\w.-]{1,40}@[^\]]{1,200}\] ?[$#%]|[\w.-]{1,40}@[\w.-]{1,64}(?:[: ][^$#%>]{0,200})?[$#%>]|(?:ba|z)?sh-[\d.]{1,8}[$#]|(?:~[^\s$]{0,200} ?)?[$❯➜]|└─+[$#])(?: |$)/;
const wrappers = ["```", "`", '"', "'"];

/**
 * Pasted text as the program printed it, but for spacing: lines end in "\n", are trimmed, and have single spaces.
 * Colours, quote marks and Markdown's code marks are gone. Fences and typed commands leave empty lines.
 */
export function cleanPaste(text: string): string {
  return text
    .replace(escapes, "")
    .replace(lineEnds, "\n")
    .replace(invisible, "")
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/\\(?=[[\]_*#])/g, "")
    .replace(spaces, " ")
    .replace(/[^\n]+/g, cleanLine);
}

function cleanLine(pasted: string): string {
  const trimmed = pasted.replace(/^[ >]+/, "").trimEnd();
  if (fence.test(trimmed)) return "";
  const line = unwrapped(trimmed);
  const typed = line.replace(prompt, "");
  // What was typed is no evidence (think of `dmesg | grep "rejects atomics"`), unless it sets a variable.
  return typed !== line && /^[a-z./~]/.test(typed) && !/\b[A-Z_]{4}=/.test(typed) ? "" : typed;
}

/** Takes off marks that open or close a quotation, which may have begun or may end on another line. */
function unwrapped(line: string): string {
  const mark = wrappers.find((each) => line.startsWith(each) || line.endsWith(each));
  if (!mark) return line;
  const inner = line.slice(line.startsWith(mark) ? mark.length : 0, line.endsWith(mark) ? -mark.length : undefined);
  return inner.includes(mark) || inner.includes("`") ? line : inner.trim();
}
