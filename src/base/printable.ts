// Control characters other than tab and line feed, and those that reorder the text around them.
const controls = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export function hasControls(text: string): boolean {
  return text.search(controls) >= 0;
}

/** Text that a terminal shows and does not obey. The escapes are JSON's, so JSON stays the same JSON. */
export function printable(text: string): string {
  return text.replace(controls, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
