import { basename } from "node:path";
import { Refusal } from "../../base/errors.ts";

/** The keys of an entry's main group, with their values as they are written. */
export type DesktopEntry = Map<string, string>;

export const exportNotice = "Written by `gpuenv export`";

export function parseDesktopEntry(text: string): DesktopEntry {
  const group = text.split(/^(?=\[)/m).find((part) => part.startsWith("[Desktop Entry]")) ?? "";
  const lines = group.matchAll(/^([A-Za-z0-9-]+(?:\[[\w@.-]+\])?) *= *(\P{Cc}*)\r?$/gmu);
  return new Map([...lines].map(([, key = "", value = ""]) => [key, value]));
}

const execWords = (entry: DesktopEntry): string[] => entry.get("Exec")?.trim().split(/ +/) ?? [];

/** The entry that starts this program. One that a menu shows goes first, then the one with the fewest arguments. */
export function entryFor(program: string, entries: DesktopEntry[]): DesktopEntry | undefined {
  const rank = (entry: DesktopEntry): number => (entry.get("NoDisplay") === "true" ? 100 : 0) + execWords(entry).length;
  return entries
    .filter((entry) => entry.get("Type") === "Application" && entry.get("Hidden") !== "true")
    .filter((entry) => basename(execWords(entry)[0] ?? "") === program)
    .sort((a, b) => rank(a) - rank(b))[0];
}

/** Keys that only describe. Others, such as actions and D-Bus names, would start the host's programs. */
const describing = /^(Name|GenericName|Comment|Keywords|Categories|MimeType|Terminal|NoDisplay|StartupWMClass)(\[|$)/;

/** The host's entry for a program in an image. */
export function hostEntry(entry: DesktopEntry, launcher: string, icon: string | undefined): string {
  const described = [...entry]
    .filter(([key]) => describing.test(key))
    .map(([key, value]) => `${key}=${value}${/^Name\b/.test(key) ? " (gpuenv)" : ""}`);
  // The launcher mounts what a path names, so it gets paths and not URLs, and none that the entry itself chose.
  const args = execWords(entry)
    .slice(1)
    .map((word) => word.replace(/^%U$/, "%F").replace(/^%u$/, "%f"))
    .filter((word) => /^(%[fF]|[\w=,:+-]+)$/.test(word));
  return [
    `# ${exportNotice}.`,
    "[Desktop Entry]",
    "Type=Application",
    ...described,
    `Exec=${[execWord(launcher), ...args].join(" ")}`,
    tryExecLine(launcher),
    ...(icon ? [`Icon=${stringValue(icon)}`] : []),
    "",
  ].join("\n");
}

/** Hides the entry once the launcher has gone, and tells whose entry it is. */
export function tryExecLine(launcher: string): string {
  return `TryExec=${stringValue(launcher)}`;
}

function execWord(path: string): string {
  if (/^[\w/.+-]+$/.test(path)) return path;
  return stringValue(`"${path.replace(/["`$\\]/g, "\\$&")}"`).replaceAll("%", "%%");
}

function stringValue(text: string): string {
  if (!/\p{Cc}/u.test(text)) return text.replaceAll("\\", "\\\\");
  throw new Refusal("unwritable-text", `a desktop entry cannot name ${JSON.stringify(text)}`, {
    hint: "choose a folder with no control character in its path",
  });
}
