import type { ReadEntry } from "tar";
import { layingOver, memberParser } from "./tar-members.ts";
import type { TreeWriter } from "./tree-writer.ts";

export type IsWanted = (path: string, entry: Pick<ReadEntry, "uid" | "gid" | "mode" | "type">) => boolean;

/** Unpacks a tar stream over what `tree` holds. */
export async function unpackTar(
  chunks: AsyncIterable<Buffer>,
  tree: TreeWriter,
  isWanted: IsWanted = () => true,
): Promise<void> {
  const lay = layingOver(tree);
  const parser = memberParser((member, entry) => {
    if (!isWanted(member.path, entry)) return;
    lay(member, () => {
      const file = tree.file(member.path, member.mode, member.size);
      entry.on("end", file.close).on("data", file.write);
    });
  });
  for await (const chunk of chunks) parser.write(chunk);
  parser.end();
}
