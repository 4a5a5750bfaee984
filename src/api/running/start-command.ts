import { basename } from "node:path";
import { Refusal, systemCode } from "../../base/errors.ts";
import { levels } from "../../catalog/levels.ts";
import type { Plan } from "../../plan/plan.ts";
import { clonedLinkOn, describeLink } from "../../project/cloned-links.ts";
import { type Project, projectFileName } from "../../project/project.ts";
import type { Running, Streams } from "../../runtime/runtime.ts";
import { levelAccess } from "../../verify/level-run.ts";
import type { Context } from "../context.ts";
import { planToRun, prepareEnvironment } from "../environment.ts";
import type { Options } from "../options.ts";
import type { Started } from "../results.ts";
import { hostCertificates } from "./certificates.ts";
import { displayAccess } from "./display.ts";
import { homeFor } from "./home.ts";
import { addAdvice, HostFolder, type Provision, shellCommand, taskCommand } from "./host-folder.ts";
import { checkLevel } from "./level.ts";
import { ownSettings } from "./own-settings.ts";
import { parsePort } from "./ports.ts";
import { hostTimeZone } from "./time-zone.ts";
import { hostVariables, parseVariables } from "./variables.ts";
import { argumentMounts, folderMounts, parseVolume } from "./volumes.ts";

/** Starts a command or a task, or with neither a shell, in the environment. */
export async function startCommand(
  context: Context,
  options: Options<"start">,
  streams: Streams,
): Promise<Running & Pick<Started, "onCard">> {
  const { reporter, settings } = context;
  const { on, task, volume = [], env = [], port = [], gui } = options;
  // Mistakes in these show before a build that may take minutes.
  const folder = new HostFolder(context.store());
  const command = await commandOf(context, options, folder);
  const volumes = volume.map((text) => parseVolume(text, settings.cwd));
  for (const link of volumes.flatMap(({ source }) => clonedLinkOn(source) ?? []))
    reporter.warn(`--volume leads through ${describeLink(link)}, which the command can now reach`);
  const variables = parseVariables(env, settings.env);
  const ports = port.map(parsePort);
  const display = gui ? displayAccess(settings.env, context.store()) : undefined;
  const plan = await planToRun(context, options);
  const warning = checkLevel(on, plan);

  const project = await context.project();
  // A variable such as LD_PRELOAD makes any command run the project's code.
  const hasSay = task !== undefined || Object.keys(project?.env ?? {}).length > 0;
  const commandFrom = hasSay ? `this project's ${projectFileName}` : undefined;
  const environment = await prepareEnvironment(context, { ...options, commandFrom, isTrusting: true }, plan);
  const { image, runtime } = environment;
  // Without --on a command gets the card, if there is one, and never a stand-in.
  const level = on ?? "hardware";
  const access = await levelAccess(environment, level);
  if (warning) reporter.warn(warning);
  if (ports.length > 0) await (await import("./port-relay.ts")).relayPorts(ports, reporter, context.scope.signal);

  const { workingFolder, projectFolder, ...folders } = folderMounts(settings.cwd, project?.folder);
  const own = await ownSettings(context);
  for (const name of Object.keys({ ...own.env, ...project?.env }).filter((name) => Object.hasOwn(access.env, name)))
    if (!Object.hasOwn(variables, name))
      reporter.warn(`the ${level} level sets ${name} itself; only --env replaces it`);
  const comforts = {
    ...addAdvice(folder, await context.catalog(), image.env.PATH),
    ...(projectFolder && { GPUENV_PROJECT_DIR: projectFolder }),
    ...(task !== undefined && { INIT_CWD: workingFolder }),
    ...(!command && { debian_chroot: promptName(plan, project, on) }),
  };
  // Later ones win.
  const provisions: Partial<Provision>[] = [
    { env: { ...comforts, ...hostVariables(settings.env) }, mounts: [folder.mount, ...folders.mounts] },
    await hostCertificates(settings, folder, plan.apps.length + plan.packages.length + plan.pip.length > 0),
    hostTimeZone(settings, folder),
    own,
    { env: project?.env },
    access,
    display ?? {},
    { env: variables, mounts: volumes },
  ];
  const mounts = provisions.flatMap((each) => each.mounts ?? []);
  const named = options.mountArguments ? (options.args ?? options.command?.slice(1) ?? []) : [];
  const request = {
    image,
    command: command ?? shellCommand(folder),
    env: Object.fromEntries(provisions.flatMap((each) => Object.entries(each.env ?? {}))),
    devices: access.devices,
    mounts: [...argumentMounts(named, settings.cwd, mounts), ...mounts],
    workingFolder: (task !== undefined && projectFolder) || workingFolder,
    home: await homeFor(context, plan),
    network: true,
    ports: ports.map(({ inside }) => inside),
    hostIpc: display?.needsHostIpc,
    startQuickly: true,
  };
  const onCard = levels[level].usesCard && plan.card !== undefined;
  // These flags start something, may hold a secret, or depend on the command.
  const isRepeatable = env.length + ports.length === 0 && !gui && !options.mountArguments;
  const keep = isRepeatable && context.recorder?.prepared({ context, request, given: folder.mount.source, onCard });
  const { ended, signal, kill } = await runtime.start(request, streams).catch(async (error: unknown) => {
    if (systemCode(error) !== "damaged-store") throw error;
    const mended = await prepareEnvironment(context, { ...options, commandFrom }, plan);
    return mended.runtime.start({ ...request, image: mended.image }, streams);
  });
  // It only saves time.
  if (keep && runtime.name === "sandbox") context.scope.track(keep().catch(() => {}));
  return { ended, signal, kill, onCard };
}

/** Nothing for a shell. */
async function commandOf(
  context: Context,
  { command, task, args }: Options<"start">,
  folder: HostFolder,
): Promise<string[] | undefined> {
  const refuse = (message: string, hint: string): Refusal => new Refusal("usage", message, { hint });
  if (command?.length === 0)
    throw refuse("no command to run", "name one, as in gpuenv run -- clinfo -l, or use gpuenv shell");
  if (task === undefined && args?.length) throw refuse("args are for a task, and none is named", "name the task");
  if (task === undefined) return command;
  if (command) throw refuse("a task cannot go with a command", "give the task's arguments as args");
  const { findTask, scriptTaking } = await import("../../project/tasks.ts");
  return taskCommand(folder, task, scriptTaking(findTask(await context.project(), task), args ?? []), args ?? []);
}

/** Such as `gpuenv mnist gfx803-rusticl emulated`. A cloned folder's name may hold anything. */
function promptName({ gpu, stack }: Plan, project: Project | undefined, level?: string): string {
  const folder = project && basename(project.folder).replace(/[^\p{L}\p{N}._-]+/gu, "_");
  return ["gpuenv", folder, `${gpu.gfx}-${stack.name}`, level].filter(Boolean).join(" ");
}
