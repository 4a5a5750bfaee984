import type { BuildServices } from "../build/build-image.ts";
import { toolsForPulled } from "../build/host-tools/pulled-tools.ts";
import { StoredTools } from "../build/host-tools/stored-tools.ts";
import type { RuntimeChoice } from "../catalog/names.ts";
import { holdsOnlyShippedFiles } from "../lock/shipped-locks.ts";
import { lockFileName, projectFileName } from "../project/project.ts";
import { chooseRuntime } from "../runtime/choose-runtime.ts";
import type { DebianPart } from "../sources/debian/locked-packages.ts";
import { PypiClient } from "../sources/pypi/pypi-client.ts";
import type { Resolving } from "../sources/source.ts";
import type { Context } from "./context.ts";
import type { EnvironmentOptions } from "./options.ts";
import type { Choosing } from "./planning.ts";
import { requireSupportedPlatform } from "./platform.ts";

export type Services = BuildServices & Resolving;

export function resolvingWith(context: Context, options: EnvironmentOptions): Resolving {
  const [debian, store] = [context.debian(options), context.store()];
  const pipsIndex = async (lock: DebianPart): Promise<string> =>
    (await import("../build/pips-index.ts")).pipsIndex(lock, debian, store);
  return {
    debian,
    pypi: new PypiClient({ ...context.settings, store, reporter: context.reporter, pipsIndex }),
    allowExpired: options.allowExpiredIndex ?? false,
    startResolver: async (...subject) =>
      (await import("./python-resolver.ts")).startResolver(...subject, await openServices(context, options)),
  };
}

/** All that locking, building and running take. */
export async function openServices(
  context: Context,
  options: Choosing,
  image: "built" | "pulled" = "built",
): Promise<Services> {
  requireSupportedPlatform(process.platform, process.arch);
  const { reporter, settings } = context;
  const store = context.store();
  const shared = { ...resolvingWith(context, options), catalog: await context.catalog(), store, reporter };
  const tools = new StoredTools(shared);
  const isUsersOwnPull = image === "pulled" && !(await context.project())?.lock;
  const runtime = chooseRuntime(await runtimeChoice(context, options), {
    store,
    reporter,
    env: settings.env,
    tools: isUsersOwnPull ? toolsForPulled(tools, shared) : tools,
    strangersChoice: async () =>
      options.commandFrom ?? (image === "pulled" ? "the image's publisher" : projectsChoice(context)),
  });
  return { ...shared, tools, runtime, isTrusting: options.isTrusting };
}

/** Only the user can give up confinement. */
async function runtimeChoice(context: Context, options: EnvironmentOptions): Promise<RuntimeChoice> {
  const choice = await context.runtimeChoice(options);
  if (choice !== "proot" || options.runtime) return choice;
  const own = (await context.userConfig()).runtime ?? "auto";
  if (own !== "proot") {
    context.reporter.warn(`${projectFileName} cannot choose proot, which confines nothing: that takes --runtime proot`);
  }
  return own;
}

/** The project's file that chooses packages which gpuenv would not have chosen by itself. */
async function projectsChoice(context: Context): Promise<string | undefined> {
  const project = await context.project();
  if (project?.lock && !(await holdsOnlyShippedFiles(project.lock.environments, await context.catalog()))) {
    return `this project's ${lockFileName}`;
  }
  return project?.file.package?.length || project?.file.pip?.length ? `this project's ${projectFileName}` : undefined;
}
