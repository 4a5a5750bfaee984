import { lstatSync, readdirSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { Refusal, systemCode } from "../base/errors.ts";
import { printable } from "../base/printable.ts";

/** A file, folder or link, by its path within the project. */
export interface CopiedFile {
  path: string;
  stats: Stats;
  link?: string;
}

/** They differ between two clones of one commit, and the first holds all of the project's history. */
const neverCopied = ["**/.git", "**/__pycache__", "**/.*.gpuenv-*"];

/**
 * What `copy` names and `exclude` does not, with the folders above it, sorted. No link is followed, so nothing from
 * outside the project is ever read. `skipped` are host paths, such as the archive that is being written.
 */
export function copiedFiles(project: string, copy: string[], exclude: string[], skipped: string[]): CopiedFile[] {
  const folder = realpathSync(project);
  // As in .gitignore, a pattern with no slash holds at any depth.
  const anywhere = (pattern: string): string =>
    pattern.replace(/\/$/, "").includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`;
  const isExcluded = picomatch([...neverCopied, ...exclude.map(anywhere).map(withinProject)], {
    dot: true,
    nonegate: true,
  });
  const found = new Map<string, CopiedFile>();

  const take = (path: string, stats: Stats): void => {
    if (path === "." || found.has(path)) return;
    const parent = posix.dirname(path);
    take(parent, lstatSync(join(folder, parent)));
    if (!stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink())
      throw refusal(`${path} is a socket, a pipe or a device`, "leave it out under image.exclude");
    found.set(path, { path, stats, ...(stats.isSymbolicLink() && { link: innerLink(folder, path) }) });
  };
  /** Gives whether it took anything. */
  const walk = (path: string, isWanted: (path: string) => boolean): boolean => {
    const stats = entryAt(folder, path);
    if (!stats || (path !== "." && isExcluded(path)) || skipped.includes(join(folder, path))) return false;
    const isWhole = isWanted(path);
    if (isWhole) take(path, stats);
    const names = stats.isDirectory() ? readdirSync(join(folder, path)) : [];
    return names.map((name) => walk(posix.join(path, name), isWhole ? () => true : isWanted)).includes(true) || isWhole;
  };

  for (const typed of copy) {
    const pattern = withinProject(typed);
    const isPath = !picomatch.scan(pattern).isGlob || !!entryAt(folder, pattern);
    const start = isPath ? pattern : picomatch.scan(pattern).base || ".";
    const above = start
      .split("/")
      .map((_, index, parts) => parts.slice(0, isPath ? index : index + 1).join("/"))
      .filter(Boolean);
    const link = above.find((path) => entryAt(folder, path)?.isSymbolicLink());
    if (link)
      throw refusal(
        `${JSON.stringify(typed)} leads through the link ${link}`,
        "name the real path, within the project",
      );
    if (
      above.some((path) => isExcluded(path)) ||
      !walk(start, isPath ? () => true : picomatch(pattern, { nonegate: true }))
    )
      throw refusal(
        `${JSON.stringify(typed)} names no file of the project, or only excluded ones`,
        `paths begin in ${folder}`,
      );
  }
  return [...found.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function entryAt(folder: string, path: string): Stats | undefined {
  try {
    return lstatSync(join(folder, path));
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

function withinProject(typed: string): string {
  const path = posix.normalize(typed).replace(/\/+$/, "");
  if (!typed.trim() || /^(\/|~\/)/.test(typed) || path.split("/").includes(".."))
    throw refusal(
      `${JSON.stringify(typed)} is not a path within the project`,
      "an image takes the project's own files alone",
    );
  return path;
}

/** A link stays a link, so it must lead to the same place in the image. */
function innerLink(folder: string, path: string): string {
  const link = readlinkSync(join(folder, path));
  if (!posix.isAbsolute(link) && !`${posix.join(posix.dirname(path), link)}/`.startsWith("../")) return link;
  throw refusal(
    `${path} is a link to ${JSON.stringify(link)}, outside the project`,
    "put the file itself there, or leave it out under image.exclude",
  );
}

function refusal(problem: string, hint: string): Refusal {
  return new Refusal("invalid-image", `cannot copy into the image: ${printable(problem)}`, { hint });
}
