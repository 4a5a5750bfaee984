import { appendFileSync, closeSync, fstatSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join, relative } from "node:path";
import pLimit from "p-limit";
import xz from "xz-decompress";
import { readChunks } from "../base/file-chunks.ts";
import { TreeWriter } from "../oci/tree-writer.ts";
import { unpackTar } from "../oci/unpack-tar.ts";
import type { LockedPackage } from "../sources/debian/locked-packages.ts";
import type { Store } from "../store/store.ts";
import { type DataMember, findDataMember, memberHeaderLength, plainDataHeader, readPreamble } from "./deb-members.ts";
import { hollowTar } from "./hollow-tar.ts";
import { stepFailure } from "./step-failure.ts";
import { XzWorkers } from "./xz-workers.ts";

/** From about this size a package has several xz blocks, which `dpkg-deb` decodes side by side. */
const largeSize = 6e6;
/** An uncompressed copy of such a package would take gigabytes of disk. */
const hugeSize = 100e6;

/**
 * Rewrites packages with their data uncompressed, on every core, so that dpkg never waits for xz. The work is done by
 * the locked `dpkg-deb`; only what that program needs goes through the slower WebAssembly decoder.
 */
export class PlainPackages {
  private readonly folder: string;
  private readonly files = new Map<string, Promise<string>>();
  private readonly largeInTurn = pLimit(1);
  private readonly workersRoot: string;
  private readonly workers: XzWorkers;
  private workersAreReady: Promise<void> | undefined;

  constructor(
    private readonly store: Store,
    private readonly download: (item: LockedPackage) => Promise<string>,
    private readonly seeds: LockedPackage[],
  ) {
    this.folder = store.scratchFolder();
    this.workersRoot = join(this.folder, "decompressor");
    this.workers = new XzWorkers(this.workersRoot, store.scope);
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
  async unpack(items: LockedPackage[], tree: TreeWriter, isWanted?: (path: string) => boolean): Promise<void> {
    for (const item of items) {
      const file = await this.fileOf(item);
      await unpackTar(
        readChunks(file, { start: findDataMember(file).start, signal: this.store.scope.signal }),
        tree,
        isWanted,
      );
    }
  }

  discard(): void {
    this.workers.close();
    this.store.startRemoving(this.folder);
  }

  private async decompress(item: LockedPackage, isKept?: (path: string) => boolean): Promise<string> {
    const deb = await this.download(item);
    const data = findDataMember(deb);
    const plain = join(this.folder, `${item.sha256}${isKept ? "-pruned" : ""}`);
    writeFileSync(plain, readPreamble(deb, data));
    if (this.seeds.some(({ sha256 }) => sha256 === item.sha256)) await decodeHere(deb, data, plain);
    else await this.decodeWithDpkg(item, deb, plain);
    const descriptor = openSync(plain, "r+");
    if (isKept) hollowTar(descriptor, data.start, isKept);
    writeSync(descriptor, plainDataHeader(fstatSync(descriptor).size - data.start), data.start - memberHeaderLength);
    closeSync(descriptor);
    return plain;
  }

  private async decodeWithDpkg({ name }: LockedPackage, deb: string, plain: string): Promise<void> {
    this.workersAreReady ??= this.unpack(this.seeds, new TreeWriter(this.workersRoot), (path) =>
      /^usr\/(bin\/dpkg-deb$|lib\/x86_64-linux-gnu\/l.*\.so)/.test(path),
    );
    await this.workersAreReady;
    const complaint = await this.workers.decode(relative(this.workersRoot, deb), relative(this.workersRoot, plain));
    if (complaint !== undefined) throw stepFailure(`decompressing ${name}`, complaint);
  }
}

// From memory, so that downloads get no turn meanwhile: the other cores wait for this.
async function decodeHere(deb: string, { start, size }: DataMember, plain: string): Promise<void> {
  const compressed = new ReadableStream({
    start: (controller) => {
      controller.enqueue(readFileSync(deb).subarray(start, start + size));
      controller.close();
    },
  });
  for await (const chunk of new xz.XzReadableStream(compressed)) appendFileSync(plain, chunk);
}
