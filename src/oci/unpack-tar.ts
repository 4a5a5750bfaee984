import { posix } from "node:path";
import { Parser, type ReadEntry } from "tar";
import { Failure } from "../base/errors.ts";
import { entryPath, type TreeWriter } from "./tree-writer.ts";

const whiteoutPrefix = ".wh.";
const opaqueWhiteout = ".wh..wh..opq";

/** Unpacks a tar stream over what `tree` holds, following OCI's rules for layers. Device files are left out. */
export async function unpackTar(
  chunks: AsyncIterable<Buffer>,
  tree: TreeWriter,
  isWanted: (path: string) => boolean = () => true,
): Promise<void> {
  const written = new Set<string>();
  const parser = new Parser({
    strict: true,
    onReadEntry: (entry) => {
      const path = entryPath(entry.path);
      if (posix.basename(path).startsWith(whiteoutPrefix)) applyWhiteout(path, tree, written);
      else if (isWanted(path)) writeEntry(entry, path, tree);
      written.add(path);
      entry.resume();
    },
  });
  parser.on("error", (cause: Error) => {
    throw new Failure("damaged-archive", `an archive is damaged: ${cause.message}`, { cause });
  });
  // The parser and the writer both work synchronously, so their errors come out of these calls.
  for await (const chunk of chunks) parser.write(chunk);
  parser.end();
}

function writeEntry(entry: ReadEntry, path: string, tree: TreeWriter): void {
  const { type, mode = 0o644, linkpath = "" } = entry;
  if (type === "Directory") tree.folder(path, mode);
  else if (type === "SymbolicLink") tree.symbolicLink(path, linkpath);
  else if (type === "Link") tree.hardLink(path, entryPath(linkpath));
  else if (type === "File" || type === "OldFile" || type === "ContiguousFile") {
    const file = tree.file(path, mode, entry.size);
    entry.on("end", file.close).on("data", file.write);
  }
}

function applyWhiteout(path: string, tree: TreeWriter, written: Set<string>): void {
  const name = posix.basename(path);
  const folder = path.slice(0, -name.length);
  const hidden =
    name === opaqueWhiteout ? tree.below(folder.slice(0, -1)) : [folder + name.slice(whiteoutPrefix.length)];
  for (const victim of hidden) if (!written.has(victim)) tree.remove(victim);
}
