/** Who and where the caller is. */
export interface Identity {
  user?: string;
  hostName?: string;
  home?: string;
}

const name = String.raw`[A-Za-z_][\w.-]{0,63}`;
const timestamp = String.raw`(?:\p{L}{3,5}\.? +\d{1,2} \d\d:\d\d:\d\d|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d)(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d| [A-Z]{3,5})?|\[ *\d{1,8}\.\d{6}\]`;

/** Where programs print a user's name. Each pattern's last group is the name. */
const userPlaces = [
  String.raw`((?:/home|/Users|/run/media|/media|/per-user|\\Users)[/\\]{1,2})([^\s/\\:"'\x60,;)\]]{1,64})`,
  String.raw`()(?<![\w.-])(${name})(?= is (?:not )?(?:a )?member of )`,
  String.raw`(\b(?:[ugea]{1,2}id=\d+\(|(?:USER|LOGNAME|USERNAME|user|[AEFS]{0,2}UID|acct)="?|entry for user |[Tt]he user [\x60']))(${name})`,
  String.raw`()(?<![\w.@/-])(${name})(?=@<host>)`,
];
const hostPlaces = [
  String.raw`((?<![\w.@/-])${name}@)([A-Za-z0-9][\w.-]{0,63})(?=[: \]]|$)`,
  String.raw`((?:${timestamp}) )([\w.-]{1,64})(?= (?:kernel|[\w.@/-]{1,64}\[\d+\]|audit|dracut|sudo|setroubleshoot): )`,
  String.raw`(\bLinux )(?!version |kernel )([\w.-]{1,64})(?= \d+\.\d+\.\d+)`,
  String.raw`(\b(?:[Hh]ostname[=:] ?"?|HOSTNAME=|Host: |node=))([\w.-]{1,64})`,
];

/** Names that say nothing about anybody, and that are words of the evidence too. */
const commonWords =
  /^(?:root|user|nobody|localhost|host|linux|amd|amdgpu|radeon|rocm|gpu|gpuenv|dev|render|video|kernel|docker|ollama|debian|ubuntu|fedora|arch|nixos|opensuse)$/i;

/**
 * Takes user and host names out of text: the caller's, and any that the text shows in a home path, a prompt, a
 * journal's prefix or the like. A name that is found in one such place is taken out everywhere.
 */
export function redact(text: string, { user, hostName, home }: Identity): string {
  const names = new Map<string, string>();
  for (const each of [hostName, hostName?.split(".")[0]]) if (each) names.set(each, "<host>");
  if (user) names.set(user, "<user>");

  let result = home && home.length > 1 ? text.replace(new RegExp(`${literal(home)}(?![\\w.-])`, "g"), "~") : text;
  for (const [places, mask] of [
    [hostPlaces, "<host>"],
    [userPlaces, "<user>"],
  ] as const) {
    for (const place of places) {
      result = result.replace(new RegExp(place, "gmu"), (whole, before: string, found: string) => {
        if (found === "root" || found.startsWith("<")) return whole;
        if (names.size < 64 && !names.has(found)) names.set(found, mask);
        return before + mask;
      });
    }
  }
  // Longest first, since a host's name often holds its owner's.
  for (const [each, mask] of [...names].sort(([a], [b]) => b.length - a.length)) {
    if (!commonWords.test(each))
      result = result.replace(new RegExp(`(?<![A-Za-z0-9<])${literal(each)}(?![A-Za-z0-9])`, "gi"), mask);
  }
  return result;
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
