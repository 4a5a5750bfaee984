import type { Command } from "commander";
import type { Context } from "../api/context.ts";

/** What a command found. `main.ts` prints one of the two forms. */
export interface Outcome {
  text?: string;
  json?: object;
  /** Default: 0. */
  status?: number;
}

/** What each file in commands/ exports. */
export interface CommandModule {
  /** Adds the command's arguments and flags. Every command gets `--json` besides. */
  declare(command: Command): void | Promise<void>;
  /** Whole command lines, for `--help`. */
  examples: string[];
  /** `flags` is as commander parsed it: check it with zod. */
  execute(context: Context, flags: unknown, operands: string[]): Promise<Outcome>;
}
