import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import type { TreeWriter } from "../oci/tree-writer.ts";
import type { IsWanted } from "../oci/unpack-tar.ts";
import type { LockedPackage } from "../sources/debian/locked-packages.ts";
import type { Store } from "../store/store.ts";
import { findMember, rewritePlain, unpackPlain } from "./deb-members.ts";
import { decodedBlocks } from "./decoded-blocks.ts";
import { type Hollowing, hollowTar } from "./hollow-tar.ts";
import { Loans } from "./loans.ts";
import { shippedMapOf } from "./package-maps.ts";
import { stepFailure } from "./step-failure.ts";
import { XzWorkers } from "./xz-workers.ts";

/** A smaller package is decompressed once, for all who need it. */
const largeSize = 6e6;
export const isLarge = ({ size }: LockedPackage): boolean => size >= largeSize;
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
  /** So that a small package never waits for all the blocks of the large ones. */
  private readonly blocksInTurn = pLimit(availableParallelism());
  private count = 0;
  private workers: XzWorkers | undefined;

  constructor(
    private readonly store: Store,
    private readonly download: (item: LockedPackage) => Promise<string>,
    private readonly decoder: Promise<Decoder>,
    private readonly mapOf = shippedMapOf,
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

  /** A large package comes without the content of the files that dpkg will drop, or that are lent. */
  fileForDpkg(item: LockedPackage, hollowing: Hollowing): Promise<string> {
    return isLarge(item) ? this.store.scope.track(this.hollow(item, hollowing)) : this.fileOf(item);
  }

  /** For the files that a step's packages lend. */
  newLoans(): Loans {
    return new Loans(mkdtempSync(join(this.folder, "lent-")));
  }

  /** Unpacks packages' files, with no scripts run and no record kept. */
  async unpack(items: LockedPackage[], tree: TreeWriter, isWanted?: IsWanted): Promise<void> {
    for (const item of items) await unpackPlain(await this.fileOf(item), tree, isWanted, this.store.scope.signal);
  }

  /** Removes the uncompressed copies of packages, so that what is written next can have their memory. */
  async forget(items: LockedPackage[]): Promise<void> {
    for (const { sha256 } of items) {
      const file = await this.files.get(sha256);
      this.files.delete(sha256);
      if (file && dirname(file) === this.folder) rmSync(file, { force: true });
    }
  }

  leaveCoreUntil(ended: Promise<unknown>): void {
    this.workers?.leaveCoreUntil(ended);
  }

  /** Ends the workers, and keeps the files. */
  rest(): void {
    this.workers?.close();
  }

  discard(): void {
    this.rest();
    this.store.startRemoving(this.folder);
  }

  private async decompress(item: LockedPackage): Promise<string> {
    const [deb, { decoded }] = await Promise.all([this.download(item), this.decoder]);
    const ready = decoded.get(item.sha256);
    if (ready) return ready;
    const plain = join(this.folder, String(this.count++));
    await rewritePlain(deb, plain, () => this.decode(item, deb, plain));
    return plain;
  }

  private async hollow(item: LockedPackage, hollowing: Hollowing): Promise<string> {
    const [deb] = await Promise.all([this.download(item), this.decoder]);
    if (item.size >= hugeSize || findMember(deb, "data").name !== "data.tar.xz") return deb;
    const plain = join(this.folder, String(this.count++));
    const unwanted = this.mapOf(item.sha256).filter(({ path }) => !hollowing.isWanted(path));
    await rewritePlain(deb, plain, async (data) => {
      const tar = decodedBlocks(unwanted, {
        ...{ deb, data, stem: plain },
        decode: (...files) => this.decode(item, ...files),
        inTurn: (work) => this.store.scope.track(this.blocksInTurn(work)),
      });
      const file = openSync(plain, "a");
      await hollowTar(tar, (bytes) => writeFileSync(file, bytes), hollowing).finally(() => closeSync(file));
    });
    return plain;
  }

  private async decode({ name }: LockedPackage, deb: string, plain: string, enough?: number): Promise<void> {
    const { root } = await this.decoder;
    this.workers ??= new XzWorkers(root, this.store.scope);
    const complaint = await this.workers.decode(deb, plain, enough);
    if (complaint !== undefined) throw stepFailure(`decompressing ${name}`, complaint);
  }
}
