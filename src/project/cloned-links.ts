import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "../base/errors.ts";
import { projectFileNames } from "./project.ts";

/** The kernel follows no more. */
const maxLinks = 40;

/** Refuses to write at a path that a cloned link would send elsewhere. */
export function refuseClonedLink(flag: string, path: string): void {
  const link = clonedLinkOn(path);
  if (!link) return;
  const message = `${flag} leads through ${describeLink(link)}, and gpuenv writes through no link that may have been cloned`;
  throw new Refusal("output-blocked", message, { hint: `remove the link, or give ${flag} the real path` });
}

export function describeLink(link: string): string {
  return `${link}, a link to ${JSON.stringify(readlinkSync(link))}`;
}

/** The first link on the way to `path` that lies in a project or a git checkout. Links elsewhere are the user's own. */
export function clonedLinkOn(path: string, followed = 0): string | undefined {
  if (dirname(path) === path || followed > maxLinks) return undefined;
  const earlier = clonedLinkOn(dirname(path), followed);
  if (earlier || !isLink(path)) return earlier;
  const folder = realpathSync(dirname(path));
  if (isInCheckout(folder)) return join(folder, basename(path));
  return clonedLinkOn(resolve(folder, readlinkSync(path)), followed + 1);
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    // What cannot be reached cannot be written through, and writing will say why.
    return false;
  }
}

function isInCheckout(folder: string): boolean {
  if (dirname(folder) === folder) return false;
  const has = (name: string): boolean => lstatSync(join(folder, name), { throwIfNoEntry: false }) !== undefined;
  return [".git", ...projectFileNames].some(has) || isInCheckout(dirname(folder));
}
