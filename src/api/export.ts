import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Refusal } from "../base/errors.ts";
import { ExportedFiles } from "../generate/export/exported-files.ts";
import { findProgram, type Program } from "../generate/export/look-inside.ts";
import { renderTemplate } from "../generate/render-template.ts";
import type { Plan } from "../plan/plan.ts";
import { refuseClonedLink } from "../project/cloned-links.ts";
import type { Context } from "./context.ts";
import { planToRun, prepareEnvironment } from "./environment.ts";
import type { Options } from "./options.ts";
import type { ExportResult } from "./results.ts";
import { checkLevel } from "./running/level.ts";
import { standingCall } from "./standing-call.ts";

export async function exportProgram(context: Context, given: Options<"export">): Promise<ExportResult> {
  const { name, out, remove, overwrite = false } = given;
  const { cwd, home, env } = context.settings;
  refuseMisuse(given);
  const folder = resolve(cwd, out ?? join(home, ".local/bin"));
  if (out !== undefined) refuseClonedLink("--out", folder);
  const files = new ExportedFiles(name, folder, resolve(cwd, env.XDG_DATA_HOME || join(home, ".local/share")));
  if (remove) return { name, removed: true, files: files.remove() };
  files.refuseLosses(overwrite);

  const project = await context.project();
  const isTask = Object.hasOwn(project?.tasks ?? {}, name);
  const app = (await context.catalog()).apps.find((each) => [each.name, ...each.aliases].includes(name))?.name;
  // Outside a project, `export darktable` can mean only one thing.
  const options = app && !project && !given.with && !given.package && !given.pip ? { ...given, with: [app] } : given;
  const { program: caller, flags, variables } = await standingCall(context, { ...options, gui: false });
  const plan = await planToRun(context, options);
  checkLevel(options.on, plan);
  // It is built now, since a menu has nowhere to show the progress.
  const environment = await prepareEnvironment(context, options, plan);
  const program: Program | undefined = isTask ? {} : await findProgram(environment, name);
  if (!program) throw notFound(name, plan, project !== undefined, app);

  const script = await renderTemplate("export/launcher.sh", {
    ...{ name, flags, variables, node: caller[0], script: caller[1] },
    verb: isTask ? "task" : "run",
    opensWindows: options.gui || (program.entry !== undefined && program.entry.get("Terminal") !== "true"),
  });
  context.scope.signal.throwIfAborted();
  const written = await files.write(script, program);
  warnOfPath(context, name, files.launcher);
  return { name, runs: isTask ? "task" : "program", removed: false, files: written };
}

function refuseMisuse({ name, out }: Options<"export">): void {
  if (out === "") throw new Refusal("usage", "--out is empty", { hint: "name a folder; . is the current one" });
  if (name === "gpuenv") throw new Refusal("usage", "a launcher named gpuenv would hide gpuenv itself");
  if (/^[A-Za-z0-9_][\w.:+-]{0,99}$/.test(name)) return;
  throw new Refusal("usage", `${JSON.stringify(name)} is not the name of a program or a task`, {
    hint: "give a name on the environment's PATH, with no folder and no arguments; for anything else, write a task",
  });
}

function notFound(name: string, { apps }: Plan, inProject: boolean, app: string | undefined): Refusal {
  const missing = apps.some((each) => each.name === app) ? undefined : app;
  const adding = inProject
    ? `run gpuenv add ${missing ?? "NAME"}`
    : `pass ${missing ? `--with ${missing}` : "--with, --package or --pip"}`;
  return new Refusal("unknown-program", `the environment has no program${inProject ? " or task" : ""} named ${name}`, {
    hint: app && !missing ? `${app} is installed, and its programs have other names` : `check the name, or ${adding}`,
  });
}

function warnOfPath({ settings, reporter }: Context, name: string, launcher: string): void {
  const candidates = (settings.env.PATH?.split(":") ?? []).map((folder) => resolve(settings.cwd, folder, name));
  const [first, second] = [...new Set(candidates.filter((path) => existsSync(path)))];
  if (!candidates.includes(launcher)) reporter.warn(`${dirname(launcher)} is not on your PATH`);
  else if (first !== launcher) reporter.warn(`${first} comes first on your PATH`);
  else if (second) reporter.note(`it now comes before ${second} on your PATH`);
}
