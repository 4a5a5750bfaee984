import { mkdirSync } from "node:fs";
import { type Command, Option } from "commander";
import * as z from "zod";
import { keyOf } from "../../base/digest.ts";
import { levelNames } from "../../catalog/names.ts";
import { addEnvironmentFlags, collect } from "../../cli/flags.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Store } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { planToRun, prepareEnvironment } from "../environment.ts";
import { displayAccess } from "./display.ts";
import { accessAt } from "./level.ts";
import { parsePort } from "./ports.ts";
import { hostVariables, parseVariables } from "./variables.ts";
import { currentFolderMount, parseVolume } from "./volumes.ts";

export function addRunFlags(command: Command): void {
  addEnvironmentFlags(command);
  command
    .addOption(
      new Option("--on <level>", "the card, a simulated card or the CPU driver (default: the card)").choices(
        levelNames,
      ),
    )
    .option("--volume <source[:target][:ro]>", "mount a host folder or file; repeatable", collect)
    .option("--env <name[=value]>", "set a variable, or pass the host's; repeatable", collect)
    .option("--port <[[address:]host:]port>", "make the command's TCP port reachable; repeatable", collect)
    .option("--gui", "let the command open windows, on X11 or Wayland");
}

const runFlags = z.object({
  on: z.enum(levelNames).optional(),
  volume: z.array(z.string()).default([]),
  env: z.array(z.string()).default([]),
  port: z.array(z.string()).default([]),
  gui: z.boolean().default(false),
});

/** What `run` and `shell` do. It gives the command's status. */
export async function runInEnvironment(
  context: Context,
  flags: unknown,
  command: string[],
  defaults: Record<string, string> = {},
): Promise<number> {
  const { cwd, reporter, settings } = context;
  // Mistakes in these show before a build that may take minutes.
  const { on, volume, env, port, gui } = runFlags.parse(flags);
  const volumes = volume.map((text) => parseVolume(text, cwd));
  const variables = parseVariables(env, settings.env);
  const ports = port.map(parsePort);
  const display = gui ? displayAccess(settings.env, context.store()) : undefined;
  const plan = await planToRun(context, flags);
  const access = accessAt(on, plan, await context.host());

  const { image, runtime } = await prepareEnvironment(context, flags, plan);
  if (access.warning) reporter.warn(access.warning);
  if (ports.length > 0) await (await import("./port-relay.ts")).relayPorts(ports, reporter);
  const { mount, workingFolder } = currentFolderMount(cwd, (await context.project())?.folder);
  return runtime.runAttached({
    image,
    command,
    env: { ...defaults, ...hostVariables(settings.env), ...access.env, ...display?.env, ...variables },
    devices: access.devices,
    mounts: [mount, ...(display?.mounts ?? []), ...volumes],
    workingFolder,
    home: await homeOf(plan, context.store()),
    network: true,
    ports: ports.map(({ inside }) => inside),
    hostIpc: display?.needsHostIpc,
  });
}

/** Keyed by what was asked for and not by the image, so that settings outlive an update of the lock. */
function homeOf({ gpu, stack, apps, packages }: Plan, store: Store): Promise<string> {
  const extras = keyOf([apps.map(({ name }) => name), packages]).slice(0, 12);
  return store.obtain("homes", `${gpu.gfx}-${stack.name}-${extras}`, {
    make: async (draft) => mkdirSync(draft, { mode: 0o700 }),
  });
}
