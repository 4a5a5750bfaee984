import { posix } from "node:path";
import { Parser, type ReadEntry } from "tar";
import { Failure } from "../base/errors.ts";
import { entryPath, type TreeWriter } from "./tree-writer.ts";

export const memberKinds = ["folder", "file", "symbolic link", "hard link"] as const;

/** An entry of a tar. Device files are none. */
export interface Member {
  kind: (typeof memberKinds)[number];
  path: string;
  mode: number;
  size: number;
  /** Where a link leads. */
  link?: string;
}

const kinds: Partial<Record<ReadEntry["type"], Member["kind"]>> = {
  Directory: "folder",
  File: "file",
  OldFile: "file",
  ContiguousFile: "file",
  SymbolicLink: "symbolic link",
  Link: "hard link",
};

/** It works synchronously: `onMember` is called, and errors are thrown, within `write` and `end`. */
export function memberParser(onMember: (member: Member, entry: ReadEntry) => void): Parser {
  const onReadEntry = (entry: ReadEntry): void => {
    const { type, path, mode = 0o644, size, linkpath } = entry;
    const kind = kinds[type];
    if (kind) onMember({ kind, path: entryPath(path), mode, size, link: linkpath || undefined }, entry);
    entry.resume();
  };
  return new Parser({ strict: true, onReadEntry }).on("error", (cause: Error) => {
    throw new Failure("damaged-archive", `an archive is damaged: ${cause.message}`, { cause });
  });
}

const whiteoutPrefix = ".wh.";
const opaqueWhiteout = ".wh..wh..opq";

/** Lays one layer's members over what `tree` holds, by OCI's rules. `placeFile` gives a file its content. */
export function layingOver(tree: TreeWriter): (member: Member, placeFile: () => void) => void {
  const written = new Set<string>();
  return ({ kind, path, mode, link = "" }, placeFile) => {
    if (posix.basename(path).startsWith(whiteoutPrefix)) applyWhiteout(path, tree, written);
    else if (kind === "folder") tree.folder(path, mode);
    else if (kind === "symbolic link") tree.symbolicLink(path, link);
    else if (kind === "hard link") tree.hardLink(path, entryPath(link));
    else placeFile();
    written.add(path);
  };
}

function applyWhiteout(path: string, tree: TreeWriter, written: Set<string>): void {
  const name = posix.basename(path);
  const folder = path.slice(0, -name.length);
  const hidden =
    name === opaqueWhiteout ? tree.below(folder.slice(0, -1)) : [folder + name.slice(whiteoutPrefix.length)];
  for (const victim of hidden) if (!written.has(victim)) tree.remove(victim);
}
