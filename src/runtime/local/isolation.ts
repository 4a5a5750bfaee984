import type { Failure } from "../../base/errors.ts";
import type { Caller } from "../caller.ts";
import type { SystemCall } from "../host-probe.ts";
import type { BuildStep, RunRequest, RuntimeServices } from "../runtime.ts";
import type { Surroundings } from "../surroundings.ts";
import type { Launcher, ProcessIds } from "./start-process.ts";

export interface Launching {
  services: Pick<RuntimeServices, "store" | "reporter" | "tools">;
  /** The folder of the common host tools, in which a launcher starts. */
  tools: string;
}

export interface Run {
  /** The unpacked image, which other runs share. */
  root: string;
  request: RunRequest;
  around: Surroundings;
  caller: Caller;
  keepTerminal: boolean;
}

/** These only save a build time, so it goes without one that the kernel or the file system refuses. */
export const shortcuts = ["seccomp", "overlay"] as const;
export type Shortcut = (typeof shortcuts)[number];

/** A host tool that shows a command a folder as its root. */
export interface Isolation {
  name: "sandbox" | "proot";
  /** System calls that the host must allow. */
  needs: SystemCall[];
  forbidden(complaint: string): Failure;
  /** The tool takes every process with it when it gets this. */
  killSignal: NodeJS.Signals;
  /** The command's process and its group, by the host's numbers. */
  findCommand(ids: ProcessIds): { pid: number; group: number } | undefined;
  /** Words what the tool said when it did not start the command. */
  explain(complaint: string, tools: string): Failure;
  forRun(run: Run, launching: Launching): Promise<Launcher>;
  forBuild(step: BuildStep, command: string[], launching: Launching & { refused: Shortcut[] }): Promise<Launcher>;
}
