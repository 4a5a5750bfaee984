import { Refusal } from "../../base/errors.ts";
import { clonedLinkOn, describeLink } from "../../project/cloned-links.ts";
import type { Running, Streams } from "../../runtime/runtime.ts";
import { levelAccess } from "../../verify/level-run.ts";
import type { Context } from "../context.ts";
import { planToRun, prepareEnvironment } from "../environment.ts";
import type { Options } from "../options.ts";
import { displayAccess } from "./display.ts";
import { homeFor } from "./home.ts";
import { checkLevel } from "./level.ts";
import { parsePort } from "./ports.ts";
import { hostVariables, parseVariables } from "./variables.ts";
import { currentFolderMount, parseVolume } from "./volumes.ts";

/** Debian's prompt shows this variable, which tells the shell from the host's. */
const shellVariables = { debian_chroot: "gpuenv" };

/** Starts a command, or with none a shell, in the environment. */
export async function startCommand(context: Context, options: Options<"start">, streams: Streams): Promise<Running> {
  const { reporter, settings } = context;
  const { command, on, volume = [], env = [], port = [], gui } = options;
  // Mistakes in these show before a build that may take minutes.
  if (command?.length === 0)
    throw new Refusal("usage", "no command to run", {
      hint: "name one, as in gpuenv run -- clinfo -l, or use gpuenv shell",
    });
  const volumes = volume.map((text) => parseVolume(text, settings.cwd));
  for (const link of volumes.flatMap(({ source }) => clonedLinkOn(source) ?? []))
    reporter.warn(`--volume leads through ${describeLink(link)}, which the command can now reach`);
  const variables = parseVariables(env, settings.env);
  const ports = port.map(parsePort);
  const display = gui ? displayAccess(settings.env, context.store()) : undefined;
  const plan = await planToRun(context, options);
  const warning = checkLevel(on, plan);

  const environment = await prepareEnvironment(context, options, plan);
  const { image, runtime } = environment;
  // Without --on a command gets the card, if there is one, and never a stand-in.
  const access = await levelAccess(environment, on ?? "hardware");
  if (warning) reporter.warn(warning);
  if (ports.length > 0) await (await import("./port-relay.ts")).relayPorts(ports, reporter, context.scope.signal);
  const { mount, workingFolder } = currentFolderMount(settings.cwd, (await context.project())?.folder);
  const request = {
    image,
    command: command ?? ["bash"],
    env: {
      ...(!command && shellVariables),
      ...hostVariables(settings.env),
      ...access.env,
      ...display?.env,
      ...variables,
    },
    devices: access.devices,
    mounts: [mount, ...access.mounts, ...(display?.mounts ?? []), ...volumes],
    workingFolder,
    home: await homeFor(context, plan),
    network: true,
    ports: ports.map(({ inside }) => inside),
    hostIpc: display?.needsHostIpc,
    startQuickly: true,
  };
  return runtime.start(request, streams);
}
