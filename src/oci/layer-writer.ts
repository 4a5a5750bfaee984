import { createHash } from "node:crypto";
import { closeSync, existsSync, linkSync, lstatSync, mkdirSync, openSync, readSync, renameSync } from "node:fs";
import { join } from "node:path";
import { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import type { Digest } from "../base/digest.ts";
import { systemCode } from "../base/errors.ts";
import { removeTree } from "../store/remove-tree.ts";
import type { Store } from "../store/store.ts";
import { isUntouched, writeFileList } from "./file-list.ts";
import { fileTime } from "./file-time.ts";
import { type Layer, layerKey } from "./image.ts";
import { contentOf, type StoredMember } from "./layer-parts.ts";
import { paddingAfter, tarBlock } from "./tar-header.ts";
import { memberParser } from "./tar-members.ts";
import { createFile, modeOnDisk, type NewFile } from "./tree-writer.ts";

/** Sharing a file with other layers takes a hash and a link, which a smaller one does not repay. */
const worthSharing = 16 * 1024;
/** File systems limit a file's links: ext4 to 65,000. Every image that has the file takes more. */
const mostLinks = 10_000;

/** A file of the store's, as `createFile` made it, that takes the place of an entry with no content. */
export interface Replacement {
  header: Buffer;
  file: string;
  /** Decides its content and mode. */
  key: string;
}
type Replace = (block: Buffer) => Replacement | undefined;

/** Stores the tar that `produce` writes. Nothing is stored if it throws. */
export async function storeLayer(
  store: Store,
  produce: (tar: Writable) => Promise<unknown>,
  replace?: Replace,
): Promise<Layer> {
  const splitter = new TarSplitter(store, replace);
  let failure: unknown;
  // After a failure the rest is thrown away, since a producer that nobody reads from would never end.
  const write = (chunk: Buffer, _: string, done: () => void): void => {
    try {
      if (!failure) splitter.write(chunk);
    } catch (error) {
      failure = error;
    }
    done();
  };
  const tar = new Writable({ write });
  try {
    await produce(tar);
    await finished(tar.end());
    if (failure) throw failure;
    const { digest, size, folder } = splitter.end();
    // Nothing has looked at an earlier copy if another step made it, or its step's record is lost.
    const earlier = await store.lease("layers", layerKey(digest));
    if (existsSync(earlier) && !isUntouched(earlier)) removeTree(earlier);
    return { digest, size, folder: await store.put("layers", layerKey(digest), folder) };
  } finally {
    splitter.closeFile();
  }
}

/** Takes a tar apart as it comes, into a scratch folder. */
class TarSplitter {
  private readonly folder: string;
  private readonly hash = createHash("sha256");
  private readonly parser = memberParser((member) => this.begin({ ...member, offset: this.frameSize }));
  private readonly members: StoredMember[] = [];
  private readonly sizes = new Map<string, number>();
  private readonly frame: Buffer[] = [];
  private frameSize = 0;
  private size = 0;
  private adopted: Replacement | undefined;
  private partOfBlock = Buffer.alloc(0);
  private file: (NewFile & { left: number }) | undefined;

  constructor(
    private readonly store: Store,
    private readonly replace?: Replace,
  ) {
    this.folder = store.scratchFolder();
    mkdirSync(join(this.folder, "root"));
  }

  write(chunk: Buffer): void {
    for (let rest = chunk; rest.length > 0; ) {
      const { file } = this;
      // Between contents the parser gets a block at a time, so that it is known where each header ends.
      const missing = tarBlock - ((this.size + this.partOfBlock.length) % tarBlock);
      const piece = rest.subarray(0, file?.left ?? missing);
      rest = rest.subarray(piece.length);
      if (file) {
        file.write(piece);
        file.left -= piece.length;
        this.pass(piece);
        continue;
      }
      // A copy, which does not keep the whole chunk in memory.
      const block = Buffer.concat([this.partOfBlock, piece]);
      this.partOfBlock = piece.length < missing ? block : Buffer.alloc(0);
      if (piece.length < missing) return;
      const replacement = block.length === tarBlock ? this.replace?.(block) : undefined;
      if (replacement) this.adopt(replacement);
      else this.addToFrame(block);
    }
  }

  end(): Layer {
    this.addToFrame(this.partOfBlock);
    this.parser.end();
    const parts = { frame: Buffer.concat(this.frame), members: Buffer.from(JSON.stringify(this.members)) };
    for (const name of ["frame", "members"] as const) {
      const file = createFile(contentOf({ folder: this.folder }, name), 0o644);
      file.write(parts[name]);
      file.close();
      this.sizes.set(name, parts[name].length);
    }
    writeFileList(this.folder, this.sizes);
    const digest: Digest = `sha256:${this.hash.digest("hex")}`;
    return { digest, size: this.size, folder: this.folder };
  }

  closeFile(): void {
    const { file } = this;
    this.file = undefined;
    file?.close();
  }

  private adopt(replacement: Replacement): void {
    const descriptor = openSync(replacement.file, "r");
    try {
      this.adopted = replacement;
      this.addToFrame(replacement.header);
      const chunk = Buffer.allocUnsafe(1 << 18);
      for (let length = readSync(descriptor, chunk); length > 0; length = readSync(descriptor, chunk))
        this.write(chunk.subarray(0, length));
      this.addToFrame(Buffer.alloc(paddingAfter(this.size)));
    } finally {
      this.adopted = undefined;
      closeSync(descriptor);
    }
  }

  private addToFrame(bytes: Buffer): void {
    this.frame.push(bytes);
    this.frameSize += bytes.length;
    this.pass(bytes);
  }

  private pass(bytes: Buffer): void {
    this.hash.update(bytes);
    this.size += bytes.length;
    this.parser.write(bytes);
    if (this.file?.left === 0) this.closeFile();
  }

  private begin(member: StoredMember): void {
    const index = this.members.push(member) - 1;
    if (member.kind !== "file") return;
    this.sizes.set(String(index), member.size);
    const location = contentOf({ folder: this.folder }, index);
    this.file = { ...this.contentAt(location, member), left: member.size };
  }

  private contentAt(location: string, member: StoredMember): NewFile {
    const shareAs = (key: string): void => {
      member.shared = key;
      this.share(location, join(this.store.root, "files", key), member.size);
    };
    const { adopted } = this;
    if (adopted) {
      linkSync(adopted.file, location);
      return { write: () => {}, close: () => shareAs(adopted.key) };
    }
    const file = createFile(location, member.mode);
    if (member.size < worthSharing) return file;
    const hash = createHash("sha256").update(`${modeOnDisk(member.mode)} `);
    return {
      write: (chunk) => {
        hash.update(chunk);
        file.write(chunk);
      },
      close: () => {
        file.close();
        shareAs(hash.digest("hex"));
      },
    };
  }

  /** Makes the two one file. `shared` is only a name by which to find it, and `prune` may take it at any time. */
  private share(own: string, shared: string, size: number): void {
    const stats = lstatSync(shared, { throwIfNoEntry: false });
    const isUsable = stats?.size === size && stats.mtimeMs === fileTime * 1000 && stats.nlink < mostLinks;
    const [from, to] = isUsable ? [shared, own] : [own, shared];
    const draft = stats ? this.store.scratchPath() : to;
    try {
      linkSync(from, draft);
      if (draft !== to) renameSync(draft, to);
    } catch (error) {
      if (!["ENOENT", "EEXIST"].includes(systemCode(error) ?? "")) throw error;
    }
  }
}
