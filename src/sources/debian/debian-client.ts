import { statSync } from "node:fs";
import { join } from "node:path";
import type { Reporter } from "../../base/reporter.ts";
import type { Store } from "../../store/store.ts";
import type { NetworkSettings } from "./archive-http.ts";
import type { ArchiveSettings } from "./archives.ts";
import type { Connection } from "./connection.ts";
import type { DownloadDetails } from "./downloads.ts";
import type { LockedFile, Resolution } from "./locked-packages.ts";
import type { PackageRequest } from "./package-request.ts";
import type { Resolutions, ResolveOptions } from "./resolutions.ts";

export interface DebianClientOptions extends ArchiveSettings, NetworkSettings {
  store: Store;
  reporter: Reporter;
  /** The mirror in the user's settings, for when `mirror` is not given. */
  savedMirror?(): Promise<string | undefined>;
  /** The keys that may sign indexes; by default Debian's, in images/keys. */
  keysFolder?: string;
}

/** Resolves and downloads Debian's packages. It loads nothing and asks no server until it is used. */
export class DebianClient {
  constructor(
    private readonly options: DebianClientOptions,
    private readonly shared: { connection?: Promise<Connection> } = {},
    private readonly isHurried = false,
  ) {}

  async resolve(request: PackageRequest, options: ResolveOptions): Promise<Resolution> {
    return (await this.resolutions()).resolve(request, options);
  }

  /** The file's path in the store, after its size and SHA-256 have been checked. */
  async download(file: LockedFile, details: DownloadDetails): Promise<string> {
    return (await this.connect()).downloads.download(file, { ...details, isHurried: this.isHurried });
  }

  /** This client, for a build that can turn to other versions if the snapshot archive is slow. */
  hurried(): DebianClient {
    return new DebianClient(this.options, this.shared, true);
  }

  /** The parts that read indexes. */
  async resolutions(): Promise<Resolutions> {
    return (await this.connect()).resolutions;
  }

  /** A quick guess, which does not read the file. */
  isStored({ sha256, size }: Pick<LockedFile, "sha256" | "size">): boolean {
    return statSync(join(this.options.store.root, "downloads", sha256), { throwIfNoEntry: false })?.size === size;
  }

  private connect(): Promise<Connection> {
    this.shared.connection ??= import("./connection.ts").then(async ({ connect }) =>
      connect({ ...this.options, mirror: this.options.mirror ?? (await this.options.savedMirror?.()) }),
    );
    return this.shared.connection;
  }
}
