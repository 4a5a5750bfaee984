import type { Reporter } from "../../base/reporter.ts";
import type { Store } from "../../store/store.ts";
import type { DebianPart } from "../debian/locked-packages.ts";
import type { PypiConnection } from "./connection.ts";
import type { LockedPython, LockedWheel } from "./locked-wheels.ts";
import type { Resolved, StartResolver } from "./resolve-wheels.ts";

export interface PypiClientOptions {
  store: Store;
  reporter: Reporter;
  /** For pip's and uv's settings, and proxies. */
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** Where /etc is. */
  sysroot: string;
  stallSeconds?: string;
  /** The index to use where no setting names one. gpuenv knows none: it is that of the locked pip. */
  pipsIndex(debian: DebianPart): Promise<string>;
}

export type PythonLock = DebianPart & { python: LockedPython };

/** Resolves and downloads wheels. It loads nothing, reads no settings and asks no server until it is used. */
export class PypiClient {
  private connection: Promise<PypiConnection> | undefined;

  constructor(private readonly options: PypiClientOptions) {}

  /** It keeps to the versions in `like` as far as the requirements allow. */
  async resolve(
    requirements: string[],
    debian: DebianPart,
    start: StartResolver,
    like?: LockedPython,
  ): Promise<Resolved> {
    const { resolveWithPip } = await import("./resolve-wheels.ts");
    return resolveWithPip(requirements, like, start, await this.connect(debian));
  }

  /** The wheel's path in the store, once its size and SHA-256 are right and it is seen to hold no driver. */
  async download(wheel: LockedWheel, lock: PythonLock, onBytes?: (count: number) => void): Promise<string> {
    const { files, guards } = await this.connect(lock);
    if (!files.isStored(wheel)) guards.warnOfCuda(lock.python);
    const path = await files.download(wheel, onBytes);
    guards.refuseDriver(wheel, await files.namesIn(wheel, path), lock.python);
    return path;
  }

  /** The advisories against a version, where the index publishes any. */
  async advisories(wheel: LockedWheel, debian: DebianPart): Promise<string[] | undefined> {
    return (await this.connect(debian)).index.advisories(wheel);
  }

  private connect(debian: DebianPart): Promise<PypiConnection> {
    this.connection ??= import("./connection.ts").then(({ connect }) => connect(this.options, debian));
    return this.connection;
  }
}
