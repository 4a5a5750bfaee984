import { join } from "node:path";
import pLimit from "p-limit";
import type { TreeWriter } from "../oci/tree-writer.ts";
import type { IsWanted } from "../oci/unpack-tar.ts";
import type { LockedPackage } from "../sources/debian/locked-packages.ts";
import type { Store } from "../store/store.ts";
import { rewritePlain, unpackPlain } from "./deb-members.ts";
import { stepFailure } from "./step-failure.ts";
import { XzWorkers } from "./xz-workers.ts";

/** From about this size a package has several xz blocks, which `dpkg-deb` decodes side by side. */
const largeSize = 6e6;
/** An uncompressed copy of such a package would take gigabytes of disk. */
const hugeSize = 100e6;

export interface Decoder {
  /** Holds gpuenv's own `dpkg-deb` and `dash`. */
  root: string;
  /** Uncompressed packages that are there already, by their SHA-256. */
  decoded: Map<string, string>;
}

/** Rewrites packages with their data uncompressed, on every core, so that dpkg never waits for xz. */
export class PlainPackages {
  private readonly folder: string;
  private readonly files = new Map<string, Promise<string>>();
  private readonly largeInTurn = pLimit(1);
  private workers: XzWorkers | undefined;

  constructor(
    private readonly store: Store,
    private readonly download: (item: LockedPackage) => Promise<string>,
    private readonly decoder: Promise<Decoder>,
  ) {
    this.folder = store.scratchFolder();
    store.scope.track(decoder);
  }

  /** The path of the uncompressed package. */
  fileOf(item: LockedPackage): Promise<string> {
    const file = this.files.get(item.sha256) ?? this.store.scope.track(this.decompress(item));
    this.files.set(item.sha256, file);
    return file;
  }

  /**
   * A large package comes without the content of the files that dpkg will drop. If dpkg is ready before its turn has
   * come, it stays as it is: dpkg decodes it on the other cores while it installs it.
   */
  async fileForDpkg(
    item: LockedPackage,
    isKept: (path: string) => boolean,
    dpkgIsReady: () => boolean,
  ): Promise<string> {
    if (item.size < largeSize || this.files.has(item.sha256)) return this.fileOf(item);
    const deb = await this.download(item);
    if (item.size >= hugeSize) return deb;
    return this.largeInTurn(() => (dpkgIsReady() ? deb : this.store.scope.track(this.decompress(item, isKept))));
  }

  /** Unpacks packages' files, with no scripts run and no record kept. */
  async unpack(items: LockedPackage[], tree: TreeWriter, isWanted?: IsWanted): Promise<void> {
    for (const item of items) await unpackPlain(await this.fileOf(item), tree, isWanted, this.store.scope.signal);
  }

  /** Ends the workers, and keeps the files. */
  rest(): void {
    this.workers?.close();
  }

  discard(): void {
    this.rest();
    this.store.startRemoving(this.folder);
  }

  private async decompress(item: LockedPackage, isKept?: (path: string) => boolean): Promise<string> {
    const [deb, { root, decoded }] = await Promise.all([this.download(item), this.decoder]);
    const ready = decoded.get(item.sha256);
    if (ready) return ready;
    const plain = join(this.folder, `${item.sha256}${isKept ? "-pruned" : ""}`);
    const appendData = async (): Promise<void> => {
      this.workers ??= new XzWorkers(root, this.store.scope);
      const complaint = await this.workers.decode(deb, plain);
      if (complaint !== undefined) throw stepFailure(`decompressing ${item.name}`, complaint);
    };
    await rewritePlain(deb, plain, appendData, isKept);
    return plain;
  }
}
