import type { Readable, Writable } from "node:stream";
import type { Reporter } from "../base/reporter.ts";
import type { RuntimeChoice } from "../catalog/names.ts";
import type { DeviceNode } from "../host/host-facts.ts";
import type { Image } from "../oci/image.ts";
import type { Store } from "../store/store.ts";
import type { HostTools } from "./host-tools.ts";

export interface Mount {
  source: string;
  target: string;
  readOnly: boolean;
}

/** A command to run in an image as the calling user, who gets a passwd entry and a writable home and /tmp. */
export interface RunRequest {
  image: Image;
  command: string[];
  /** Added to the image's own variables. */
  env: Record<string, string>;
  /** The only host devices that the command sees. */
  devices: DeviceNode[];
  mounts: Mount[];
  workingFolder?: string;
  /** The host folder that serves as the home. Default: an empty one that is thrown away. */
  home?: string;
  /** The host's network and name resolution, or none at all. */
  network: boolean;
  /** TCP ports that the command listens on, for an engine that cannot share the host's network. */
  ports?: number[];
  /** The host's System V IPC, through which X11 clients hand over their pictures. */
  hostIpc?: boolean;
  /** Only the libraries and the command itself are checked for damage, and not every file. */
  startQuickly?: boolean;
}

/** A command that runs as root in a throwaway root folder, with no network and nothing of the user's. */
export interface BuildStep {
  /** It may be left in any state, unless it `isShared`: then the step's changes must go elsewhere. */
  root: string;
  isShared: boolean;
  /** A folder on the root's file system, which is removed after the step. */
  scratch: string;
  /** A host folder, seen read-only at `buildInputsPath`. */
  inputs: string;
  command: string[];
  /** The whole environment. */
  env: Record<string, string>;
  /** Folders that start empty and are written to often. A runtime may keep them in memory. */
  busyFolders: string[];
  /** Gets standard output, and is not ended. */
  output: Writable;
}

export const buildInputsPath = "/run/gpuenv";

/** The home folder as the command sees it. */
export const homePath = "/home/gpuenv";

export interface RuntimeServices {
  store: Store;
  reporter: Reporter;
  tools: HostTools;
  /** The host's variables, for finding an engine. */
  env: NodeJS.ProcessEnv;
}

/** This process's own streams and terminal, or others, which are not ended. With no `stdin` the command reads nothing. */
export type Streams = "inherit" | { stdin?: Readable; stdout: Writable; stderr: Writable };

/** A command that has started. The store's scope kills it when it closes. */
export interface Running {
  /** The command's status, once nothing of it is left. It rejects where the runtime itself fails. */
  ended: Promise<number>;
  signal(signal: NodeJS.Signals): void;
  /** Ends the command and all that it started, at once. */
  kill(): void;
}

export interface Runtime {
  /** Under `auto`, it changes once the sandbox has proved to be forbidden. */
  readonly name: Exclude<RuntimeChoice, "auto">;
  /** Fails where this host will not let it start anything. It downloads nothing. */
  prepare(): Promise<void>;
  start(request: RunRequest, streams: Streams): Promise<Running>;
  /** `log` gets standard error. */
  startBuildStep(step: BuildStep, log: Writable): Promise<Running>;
}
