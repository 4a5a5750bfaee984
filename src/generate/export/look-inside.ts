import { Failure } from "../../base/errors.ts";
import type { Image } from "../../oci/image.ts";
import { runCaptured } from "../../runtime/capture.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { type DesktopEntry, entryFor, parseDesktopEntry } from "./desktop-entry.ts";

// An image's files are read from inside it, where none of its links can lead to the host's.

type Inside = { image: Image; runtime: Runtime };

export interface Icon {
  extension: string;
  bytes: Buffer;
}

export interface Program {
  entry?: DesktopEntry;
  icon?: Icon;
}

const absent = 3;
const shares = "/usr/local/share /usr/share /opt/*/share";

const listEntries = `
  case $(command -v "$1") in /*) ;; *) [ -x "/usr/bin/$1" ] || exit ${absent} ;; esac
  for share in ${shares}; do for file in "$share"/applications/*.desktop; do
    if [ -f "$file" ]; then cat "$file"; printf '\\0'; fi
  done; done`;

// A drawing, else the largest picture.
const printIcon = `
  for file in "$1" $(for share in ${shares}; do
    ls -d "$share"/icons/hicolor/scalable/apps/"$1".svg
    ls -dS "$share"/icons/hicolor/*/apps/"$1".png
    ls -d "$share"/pixmaps/"$1".svg "$share"/pixmaps/"$1".png "$share"/pixmaps/"$1".xpm "$share"/pixmaps/"$1"
  done 2>/dev/null); do
    case $file in /*.svg | /*.png | /*.xpm) [ -f "$file" ] || continue ;; *) continue ;; esac
    echo "\${file##*.}"
    exec base64 "$file"
  done`;

/** Nothing where the image has no program of that name. */
export async function findProgram(inside: Inside, name: string): Promise<Program | undefined> {
  const entries = await ask(inside, listEntries, name);
  if (entries === undefined) return undefined;
  const entry = entryFor(name, entries.split("\0").map(parseDesktopEntry));
  const iconName = entry?.get("Icon");
  const printed = iconName && (await ask(inside, printIcon, iconName));
  const [, extension, encoded] = /^(svg|png|xpm)\n(.+)$/s.exec(printed || "") ?? [];
  return { entry, icon: extension && encoded ? { extension, bytes: Buffer.from(encoded, "base64") } : undefined };
}

async function ask({ image, runtime }: Inside, script: string, name: string): Promise<string | undefined> {
  const request = { image, command: ["sh", "-c", script, "sh", name], env: {}, devices: [], mounts: [] };
  const { status, stdout, stderr } = await runCaptured(
    runtime,
    { ...request, network: false, startQuickly: true },
    60_000,
  );
  if (status === 0 || status === absent) return status === 0 ? stdout : undefined;
  throw new Failure("export-failed", `cannot read the image's files (status ${status}): ${stderr.trim()}`, {
    hint: "see whether gpuenv run -- true works with the same flags",
  });
}
