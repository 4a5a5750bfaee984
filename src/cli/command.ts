import { type Command as Commander, Option } from "commander";
import type { Gpuenv } from "../api/index.ts";
import { flagOf, type MethodName, type Options, type OptionTable, optionTables } from "../api/options.ts";

/** `main.ts` prints one of the two forms. */
export interface Outcome {
  text?: string;
  json?: object;
  /** Default: 1 where `json` says that it is not `ok`, else 0. */
  status?: number;
  /** For standard error. */
  complaint?: string;
}

/** What each file in commands/ exports. Its flags are its method's options. */
export interface Command<Name extends MethodName> {
  /** Whole command lines, for `--help`. */
  examples: string[];
  /** Adds operands, and more help. */
  declare?(command: Commander): void;
  /** For a flag that it does not have, in place of the pointer to `--help`. */
  flagHint?: string;
  execute(gpuenv: Gpuenv, flags: Options<Name>, operands: string[]): Promise<Outcome>;
}

export function addFlags(command: Commander, name: MethodName): void {
  const table: OptionTable = optionTables[name];
  for (const [key, { help, value, choices, repeats, required }] of Object.entries(table)) {
    if (!help) continue;
    const option = new Option(value ? `${flagOf(key)} <${value}>` : flagOf(key), help).makeOptionMandatory(
      required ?? false,
    );
    if (choices) option.choices(choices);
    if (repeats) option.argParser((next, earlier: string[] = []) => [...earlier, next]);
    command.addOption(option);
  }
}
