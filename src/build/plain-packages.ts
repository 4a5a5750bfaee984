import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { TreeWriter } from "../oci/tree-writer.ts";
import type { IsWanted } from "../oci/unpack-tar.ts";
import type { LockedPackage } from "../sources/debian/locked-packages.ts";
import type { Store } from "../store/store.ts";
import { type DataMember, rewritePlain, unpackPlain } from "./deb-members.ts";
import type { Hollowing } from "./hollow-tar.ts";
import { Loans } from "./loans.ts";
import { shippedMapOf } from "./package-maps.ts";
import { decodeWithout } from "./skip-decoding.ts";
import { stepFailure } from "./step-failure.ts";
import { XzWorkers } from "./xz-workers.ts";

/** A smaller package is decompressed once, for all who need it. */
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
    if (item.size < largeSize) return this.fileOf(item);
    return item.size < hugeSize ? this.store.scope.track(this.decompress(item, hollowing)) : this.download(item);
  }

  /** For the files that a step's packages lend. */
  newLoans(): Loans {
    return new Loans(mkdtempSync(join(this.folder, "lent-")));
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

  private async decompress(item: LockedPackage, hollowing?: Hollowing): Promise<string> {
    const [deb, { root, decoded }] = await Promise.all([this.download(item), this.decoder]);
    const ready = decoded.get(item.sha256);
    if (ready) return ready;
    const plain = join(this.folder, String(this.count++));
    const decode = async (file: string, enough?: number): Promise<void> => {
      this.workers ??= new XzWorkers(root, this.store.scope);
      const complaint = await this.workers.decode(file, plain, enough);
      if (complaint !== undefined) throw stepFailure(`decompressing ${item.name}`, complaint);
    };
    const unwanted = hollowing ? this.mapOf(item.sha256).filter(({ path }) => !hollowing.isWanted(path)) : [];
    const appendData = (data: DataMember): Promise<void> =>
      unwanted.length > 0 ? decodeWithout(unwanted, { deb, data, plain, decode }) : decode(deb);
    await rewritePlain(deb, plain, appendData, hollowing);
    return plain;
  }
}
