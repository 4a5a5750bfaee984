import type { Catalog } from "../catalog/catalog.ts";
import type { Lock } from "../lock/lock.ts";
import type { Plan } from "../plan/plan.ts";
import type { Project } from "../project/project.ts";
import type { ChoiceKeys } from "../project/project-file.ts";

export interface GeneratedFile {
  /** Below the output folder, with forward slashes. */
  path: string;
  bytes: Uint8Array | string;
  executable?: boolean;
}

/** The flags that kinds read. */
export interface KindFlags extends ChoiceKeys {
  gpu?: string;
  stack?: string;
  force?: boolean;
  frozen?: boolean;
  trustLock?: boolean;
  allowExpiredIndex?: boolean;
  image?: string;
  nodes?: number;
  to?: string;
  all?: boolean;
  installFrom?: string;
  task?: string;
  on?: string;
  volume?: string[];
  env?: string[];
  port?: string[];
}

/** A call of this gpuenv that is written down, to be made later. */
export interface StandingCall {
  program: string[];
  /** For `run` or `task`. */
  flags: string[];
  variables: Record<string, string>;
}

/** What a kind works from. A kind calls only the functions that it needs: each can refuse, warn or download. */
export interface KindInput {
  catalog: Catalog;
  /** The folder of the user's own profiles. */
  profilesFolder: string;
  /** `--out` as it was typed. */
  out: string;
  /** `--out` as an absolute path. */
  folder: string;
  flags: KindFlags;
  /** The same on every machine. `entry` lies between gpuenv.yaml and the flags, as an entry of the matrix does. */
  plan(entry?: ChoiceKeys): Promise<Plan>;
  project(): Promise<Project | undefined>;
  lock(plan: Plan): Promise<Lock>;
  /** Unlike the rest, it names this machine's paths. */
  standingCall(): Promise<StandingCall>;
}

export interface Generated {
  files: GeneratedFile[];
  /** Set where a folder may hold several outputs of one kind, none of which replaces another. */
  instance?: string;
  /** What was asked for and is not in the files, and other things that the user must know. */
  warnings?: string[];
  /** Lines that say what to do with the files. */
  nextSteps?: string[];
}

/** What each file in kinds/ exports. */
export interface KindModule {
  /** Writes nothing, and gives the same bytes for the same input. */
  generate(input: KindInput): Promise<Generated>;
}
