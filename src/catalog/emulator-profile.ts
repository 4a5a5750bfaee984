import * as z from "zod";
import { compilation } from "./compilation.ts";
import { cardSelector, formatVersion, gfxName, profileName, prose, variables } from "./fields.ts";

/** Executes the code that a simulator only accepts. It is in no image: it is compiled apart, and mounted. */
export const emulatorProfile = z.strictObject({
  version: formatVersion,
  name: profileName,
  summary: prose,
  suite: profileName,
  compile: compilation,
  /** The folder of the compilation's output that is mounted, at the same path. */
  folder: z.string().regex(/^(\/[\w-][\w.+-]*)+$/, "expected an absolute path with no spaces"),
  /** The simulators that it can stand behind, each with the variables that it replaces. */
  simulators: z.record(profileName, variables),
  /** More variables, for some stacks on some cards. */
  quirks: z.array(z.strictObject({ ...cardSelector, stacks: z.array(profileName), env: variables })).default([]),
  refuses: z.array(z.strictObject({ ...cardSelector, reason: prose })).default([]),
  /** By stack, the targets on which every smoke check has passed. Nothing else earns the level in `list`. */
  passed: z.record(profileName, z.array(gfxName)).default({}),
});
export type EmulatorProfile = z.infer<typeof emulatorProfile>;
