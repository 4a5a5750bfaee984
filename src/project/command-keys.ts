import * as z from "zod";

// gpuenv reads every value as text. Editors take `DEBUG: 2` for a number.
const value = z.union([z.string().max(8000), z.number(), z.boolean()], "expected text").nullable();

/** The `env` key, of a project and of the user's settings. */
export const variableMap = z
  .record(z.string().regex(/^[A-Za-z_][A-Za-z0-9_]*$/), value, {
    error: ({ code }) =>
      code === "invalid_key"
        ? "expected a variable's name: letters, digits and _, with no digit first"
        : "expected NAME: value, one a line",
  })
  .nullish();

export function variablesOf(env: z.infer<typeof variableMap>): Record<string, string> {
  return Object.fromEntries(Object.entries(env ?? {}).map(([name, text]) => [name, String(text ?? "")]));
}

/** The keys of gpuenv.yaml that shape the user's commands, and never an image's layers, a build or a check. */
export const commandKeys = {
  env: variableMap.describe("Variables for your commands and tasks. Values are literal: $NAME is not expanded."),
  tasks: z
    .record(
      z.string().regex(/^[A-Za-z0-9][\w.:-]{0,63}$/),
      z.string("expected a shell command").min(1).max(16_000),
      "expected NAME: command, one a line; a name has letters, digits and . : _ -",
    )
    .nullish()
    .describe("Shell commands that gpuenv task NAME runs in the environment."),
};

type CommandKeys = z.infer<z.ZodObject<typeof commandKeys>>;

export function commandsOf({ env, tasks }: CommandKeys): Record<keyof CommandKeys, Record<string, string>> {
  return { env: variablesOf(env), tasks: tasks ?? {} };
}
