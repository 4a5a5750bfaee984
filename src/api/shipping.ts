import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "../base/errors.ts";
import { nearNames } from "../base/near-names.ts";
import { shellWord } from "../base/wording.ts";
import { assembleImage } from "../build/assemble-image.ts";
import type { Image } from "../oci/image.ts";
import type { Plan } from "../plan/plan.ts";
import type { Project } from "../project/project.ts";
import type { Context } from "./context.ts";

type Shipper = <Built extends { plan: Plan; image: Image }>(built: Built) => Promise<Built>;

const looksSecret = /(^|\/)(\.env(\.(?!example|sample)[^/]*)?|\.netrc|\.pypirc|id_(rsa|ecdsa|ed25519))$/;

/**
 * Puts what gpuenv.yaml's `image` asks for on top of an environment's image. It is made first, so that a mistake there
 * shows before the build. `outputs` are the files that this command writes.
 */
export async function shipping(context: Context, outputs: string[] = []): Promise<Shipper> {
  const project = await context.project();
  if (!project?.file.image) return async (built) => built;
  const { copiedFiles } = await import("../project/copied-files.ts");
  const { appPath, projectLayer } = await import("../build/project-layer.ts");
  const { copy, exclude, command, labels } = project.file.image;
  const { cwd, storeFolder, dataFolder } = context.settings;
  const reserved = Object.keys(labels ?? {}).find((name) => name.startsWith("gpuenv."));
  if (reserved) {
    throw new Refusal("invalid-image", `${project.path}: the label ${reserved} is one of gpuenv's own`, {
      hint: "use a name that does not begin with gpuenv., such as org.opencontainers.image.source",
    });
  }
  const isOneWord = typeof command === "string" && /^\S+$/.test(command) && !Object.hasOwn(project.tasks, command);
  const [meant] = isOneWord ? nearNames(command, Object.keys(project.tasks)) : [];
  if (meant) context.reporter.warn(`image.command runs ${command} as a program; did you mean the task ${meant}?`);
  const skipped = [...outputs, storeFolder, dataFolder]
    .map((path) => resolve(cwd, path))
    .filter((path) => existsSync(path))
    .map((path) => join(realpathSync(dirname(path)), basename(path)));
  const files = copiedFiles(project.folder, [copy ?? []].flat(), [exclude ?? []].flat(), skipped);
  for (const { path } of files.filter((file) => looksSecret.test(file.path)))
    context.reporter.warn(`the image gets ${path}, which may hold secrets; image.exclude leaves it out`);
  const Labels = Object.fromEntries(Object.entries(labels ?? {}).map(([name, value]) => [name, String(value)]));
  let layer: ReturnType<typeof projectLayer> | undefined;
  return async (built) => {
    const start = { Cmd: commandOf(project, built.image.env), WorkingDir: appPath, Labels };
    layer ??= projectLayer(context.store(), project.folder, files);
    return { ...built, image: assembleImage(built.plan, [...built.image.layers, await layer], start) };
  };
}

/**
 * The project's variables go to its command, and not into the image's own, which reach gpuenv's checks too. They are
 * defaults, so that `docker run --env` wins, unless the image sets them itself.
 */
function commandOf({ file, env, tasks }: Project, imageEnv: Image["env"]): string[] {
  const command = file.image?.command ?? ["/bin/bash"];
  const script = (text: string): string => (Object.hasOwn(tasks, text) ? (tasks[text] ?? text) : text);
  const words =
    typeof command === "string" ? ["/bin/bash", "--norc", "-e", "-o", "pipefail", "-c", script(command)] : command;
  const exports = Object.entries(env).map(([name, value]) => {
    const assignment = `export ${name}=${shellWord(value)}`;
    return Object.hasOwn(imageEnv, name) ? assignment : `[ "\${${name}+set}" ] || ${assignment}`;
  });
  return exports.length > 0 ? ["/bin/sh", "-c", [...exports, 'exec "$@"'].join("\n"), "sh", ...words] : words;
}
