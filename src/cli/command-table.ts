import type { Command } from "./command.ts";

/** Each is a file in commands/. */
export const commandSummaries = {
  up: "plan, build and verify an environment for your card",
  run: "run a command in the environment",
  shell: "open a shell in the environment",
  plan: "show what would be built, and why",
  build: "build the environment's image",
  verify: "run the checks in the environment",
  compare: "compare the usable stacks for one card",
  list: "list cards, stacks and apps",
  detect: "name the AMD GPUs in this host, or in pasted text",
  doctor: "explain why compute is broken on this host, or in pasted text",
  init: "write gpuenv.yaml for a project",
  lock: "write gpuenv.lock for a project",
  generate: "write a NixOS module, a Containerfile or other tools' files",
  publish: "verify images and push them to a registry",
  prune: "show and free what the store holds",
  config: "show and change your own settings",
  completion: "print a completion script for your shell",
};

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
