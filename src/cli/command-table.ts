import { commandSummaries } from "../api/command-summaries.ts";
import type { Command } from "./command.ts";

export { commandSummaries };

export type CommandName = keyof typeof commandSummaries;

export function isCommand(name: string | undefined): name is CommandName {
  return Object.hasOwn(commandSummaries, name ?? "");
}

/** Only the command that is used gets loaded, which keeps the start quick. */
export async function loadCommand<Name extends CommandName>(name: Name): Promise<Command<Name>> {
  // Before any schema is made.
  await import("./zod-settings.ts");
  return (await import(`./commands/${name}.ts`)).command;
}
