import type { Reporter } from "../base/reporter.ts";
import type { DeviceNode } from "../host/host-facts.ts";
import type { Image } from "../oci/image.ts";
import type { Store } from "../store/store.ts";

export const runtimeChoices = ["auto", "sandbox", "docker", "podman"] as const;
export type RuntimeChoice = (typeof runtimeChoices)[number];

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
}

export interface CapturedRun {
  status: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

/** A command that runs as root in a throwaway root folder, with no network and nothing of the user's. */
export interface BuildStep {
  /** Holds Debian's bubblewrap, and may be left in any state. */
  root: string;
  /** A host folder, seen read-only at `buildInputsPath`. */
  inputs: string;
  command: string[];
  /** The whole environment. */
  env: Record<string, string>;
  /** Folders that start empty and are written to often. A runtime may keep them in memory. */
  busyFolders: string[];
  /** The file that standard output is written to. */
  output: string;
}

export const buildInputsPath = "/run/gpuenv";

/** The home folder as the command sees it. */
export const homePath = "/home/gpuenv";

export interface RuntimeServices {
  store: Store;
  reporter: Reporter;
  /** The host's variables, for finding an engine. */
  env: NodeJS.ProcessEnv;
}

/** Each method throws where the runtime itself fails, and gives the command's status otherwise. */
export interface Runtime {
  /** Under `auto`, it changes once the sandbox has proved to be forbidden. */
  readonly name: Exclude<RuntimeChoice, "auto">;
  /** With the caller's standard streams, terminal and signals. */
  runAttached(request: RunRequest): Promise<number>;
  runCaptured(request: RunRequest, timeoutMs: number): Promise<CapturedRun>;
  /** `log` is the end of standard error. */
  runBuildStep(step: BuildStep): Promise<{ status: number; log: string }>;
}
