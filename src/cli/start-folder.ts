import { realpathSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { Refusal, systemCode } from "../base/errors.ts";

export const folderFlag = { flags: "-C <folder>", help: "work as if started in that folder" };

/** Each `-C`, in order. One may stand before the command's name or after it. */
export const givenFolders: string[] = [];

/** Where the command's name is, after any `-C` before it. */
export function commandIndex(args: string[], index = 0): number {
  const word = args[index] ?? "";
  return word.startsWith("-C") ? commandIndex(args, index + (word === "-C" ? 2 : 1)) : index;
}

/** As in git, each is taken from the one before, and an empty one changes nothing. */
export function startFolder(): string | undefined {
  return givenFolders.filter(Boolean).reduce<string | undefined>(enter, undefined);
}

function enter(from: string | undefined, folder: string): string {
  // Not normalised, since link/.. is the parent of what the link leads to.
  const path = from === undefined || isAbsolute(folder) ? folder : `${from}/${folder}`;
  let problem = "it is not a folder";
  try {
    if (statSync(path).isDirectory()) return realpathSync.native(path);
  } catch (error) {
    if (systemCode(error) !== "ENOTDIR")
      problem = systemCode(error) === "EACCES" ? "you may not open it" : "it does not exist";
  }
  throw new Refusal("bad-folder", `-C ${folder}: ${problem}`, {
    hint: "name a folder, such as the one that holds gpuenv.yaml",
  });
}
