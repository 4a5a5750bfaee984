import type { Readable, Writable } from "node:stream";
import type { ErrorJson } from "../base/errors.ts";
import type { Level } from "../catalog/levels.ts";
import type { Api } from "../catalog/names.ts";
import type { Diagnosis, Finding } from "../doctor/finding.ts";
import type { FileState } from "../generate/file-state.ts";
import type { DetectedJson } from "../host/detected-gpu.ts";
import type { Choice, VersionChange } from "../lock/choice.ts";
import type { ImageSummary } from "../oci/image.ts";
import type { Pushed } from "../oci/registry/reference.ts";
import type { Alternative } from "../plan/plan.ts";
import type { CardSupport } from "../plan/support-table.ts";
import type { EngineImage } from "../runtime/engine/engine-image.ts";
import type { ComparedStack } from "../verify/comparison.ts";
import type { Best, MeasuredStack } from "../verify/ranking.ts";
import type { Report } from "../verify/report.ts";

/** Which environment a result is about. */
export interface Chosen {
  /** The card's target, such as `gfx803`. */
  profile: string;
  card: string;
  /** Missing where the host does not have the card. */
  slot?: string;
  stack: string;
  release: string;
  api: "opencl" | "vulkan";
}

export interface PlanResult extends Chosen {
  generation: string;
  suite: string;
  reason: string;
  env: Record<string, string>;
  features: string[];
  apps: string[];
  /** A line on the stack and on each app. */
  summaries: { stack: string; apps: Record<string, string> };
  packages: string[];
  pip: string[];
  /** `api`, then the stack's others. */
  apis: Api[];
  quirks: { summary: string; source: string }[];
  alternatives: Alternative[];
  lock: "project" | "shipped" | "resolved";
  download: { bytes: number | null; complete: boolean };
  notes: string[];
  warnings: string[];
}

export interface BuildResult extends Chosen {
  image: ImageSummary;
  /** The name that an engine gives the image. */
  loadsAs: string;
}

export interface VerifyResult extends BuildResult, Report {
  summary: string;
  findings: Finding[];
  /** Markdown, with the option `report`. */
  report?: string;
}

export interface UpResult extends VerifyResult {
  attempts: { stack: string; ok: boolean }[];
  /** Later commands on this host take the stack that passed, in place of the first choice. */
  remembered: boolean;
}

export interface BenchResult extends Pick<Chosen, "profile" | "card" | "slot"> {
  /** Some stack gave figures: with a model, that model's. */
  ok: boolean;
  stacks: MeasuredStack[];
  best: Best[];
}

export interface CompareResult extends Pick<Chosen, "profile" | "card" | "slot"> {
  ok: boolean;
  stacks: ComparedStack[];
}

export interface RunResult {
  status: number;
  stdout: string;
  stderr: string;
}

export interface TaskList {
  file: string;
  tasks: { name: string; command: string }[];
}

export interface ExportResult {
  name: string;
  /** Missing after `remove`. */
  runs?: "program" | "task";
  removed: boolean;
  /** What was written, or removed. */
  files: { kind: "launcher" | "desktop-entry" | "icon"; path: string }[];
}

/** A command that has started. Under `stdio: "inherit"`, its streams here are empty. */
export interface Started {
  /** Whether the command got a card of this host's. */
  onCard: boolean;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** The command's status, once nothing of it is left. It rejects after an abort or `close()`. */
  wait(): Promise<number>;
  signal(name: NodeJS.Signals): void;
  /** Sends SIGTERM, kills what is left after 10 seconds, and waits. */
  stop(): Promise<void>;
}

export interface ListResult {
  gpus: CardSupport[];
  stacks: { name: string; release: string; suite: string; summary: string; built: boolean }[];
  apps: { name: string; summary: string; needs: string[]; installable: boolean; outlook?: string }[];
}

type HostState = { driver: string | null; renderNode: string | null; accessible?: boolean; inKfd: boolean };

export interface DetectResult {
  gpus: (DetectedJson & Partial<HostState>)[];
  /** Missing for pasted text, as each card's state is. */
  otherGpus?: { name: string; slot: string }[];
}

export interface DoctorResult extends Diagnosis {
  ok: boolean;
  recognised: boolean;
  summary: string;
  /** Markdown, with the option `report`. */
  report?: string;
}

export type InitResult = Chosen & { file: string };

export interface LockResult {
  /** False only with the option `check`. */
  ok: boolean;
  /** With `check` or `dryRun`: why the lock does not do as it is. */
  problem?: ErrorJson;
  file: string;
  written: boolean;
  /** There was no lock before. */
  created: boolean;
  environments: Choice[];
  changes: VersionChange[];
}

export interface GenerateResult {
  ok: boolean;
  kind: string;
  out: string;
  /** How each file stood before. */
  files: { path: string; state: FileState; problem?: string }[];
  warnings: string[];
  nextSteps: string[];
}

export interface PublishResult {
  ok: boolean;
  images: (Pushed & { profile: string; stack: string; id: string; evidence: Level[] })[];
  failures: { profile: string; stack: string; error: ErrorJson }[];
}

export interface PruneResult {
  store: string;
  bytes: number;
  freedBytes: number;
  /** What these flags free, or in a dry run would. */
  freeableBytes: number;
  /** As they stood before, the latest first. `size` is the image's, of which others may share the most. */
  environments: { id: string; name: string; size: number; lastUsed: string; projects: string[]; kept: boolean }[];
  engine?: { name: "docker" | "podman"; images: EngineImage[] };
  shelves: {
    shelf: string;
    entries: number;
    bytes: number;
    freedBytes: number;
    /** Entries that a running gpuenv holds. */
    inUse: number;
    holds: string;
    kept: boolean;
  }[];
  /** As they stood before. An `earlier` one is from gpuenv 0.1.0. */
  homes: { kind: "project" | "user" | "earlier"; project?: string; path: string; bytes: number; inUse: boolean }[];
}

export interface ConfigResult {
  file: string;
  /** The key that was named, or with none every key that is set. */
  settings: Record<string, unknown>;
}

export interface CompletionResult {
  script: string;
  /** With the option `words`: what the last of them may become. */
  candidates?: { word: string; summary?: string }[];
  /** With the option `words`: the last of them is a path, or belongs to another program. */
  files?: boolean;
}
