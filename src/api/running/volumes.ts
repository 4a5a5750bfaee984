import { existsSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { Refusal } from "../../base/errors.ts";
import { isWithin } from "../../base/is-within.ts";
import { homePath, type Mount } from "../../runtime/runtime.ts";

/** Where a folder appears that cannot keep its own path. */
const sparePath = "/work";

const imageTrees = /^\/(bin|sbin|lib|lib64|etc|proc|sys|dev|usr(?!(\/local)?\/src(\/|$))|var\/lib\/(dpkg|apt))(\/|$)/;
const imageFolders = ["/", "/home", homePath, "/run", "/var", "/var/lib", "/var/cache"];

function hidesImage(path: string): boolean {
  return imageFolders.includes(path) || imageTrees.test(path);
}

/**
 * The current folder keeps its path, so that absolute paths and error messages mean the same inside and out.
 * Below a project's folder, the whole project is mounted.
 */
export function currentFolderMount(cwd: string, projectFolder?: string): { mount: Mount; workingFolder: string } {
  const source = projectFolder && cwd.startsWith(`${projectFolder}/`) ? projectFolder : cwd;
  const target = hidesImage(source) ? sparePath : source;
  return { mount: { source, target, readOnly: false }, workingFolder: join(target, relative(source, cwd)) };
}

/** The mounts of the current folder and of a project, which may lie elsewhere, and where the command sees each. */
export function folderMounts(
  cwd: string,
  project?: string,
): { mounts: Mount[]; workingFolder: string; projectFolder?: string } {
  const { mount, workingFolder } = currentFolderMount(cwd, project);
  if (mount.source === project) return { mounts: [mount], workingFolder, projectFolder: mount.target };
  // A project at / would bring the whole host.
  if (project === undefined || project === "/") return { mounts: [mount], workingFolder };
  const target = hidesImage(project) ? "/project" : project;
  return { mounts: [mount, { source: project, target, readOnly: false }], workingFolder, projectFolder: target };
}

/** The folders of the files that arguments name, since programs write beside what they open. */
export function argumentMounts(args: string[], cwd: string, present: Mount[]): Mount[] {
  const paths = args.map((word) => word.replace(/^--?[\w-]+=/, "")).filter((word) => /\/|^\.\.$/.test(word));
  return paths.flatMap((word) => {
    const path = resolve(cwd, word);
    if (present.some(({ target }) => isWithin(path, target))) return [];
    const folder = existsSync(path) && statSync(path).isDirectory() ? path : dirname(path);
    // Apps and Python packages lie in the image's /opt.
    const source = [folder, path].find((each) => existsSync(each) && !hidesImage(each) && each !== "/opt");
    return source ? { source, target: source, readOnly: false } : [];
  });
}

/** `SOURCE[:TARGET][:ro|:rw]`. Either path may hold colons: the source is the longest start that exists. */
export function parseVolume(text: string, cwd: string, origin = "--volume"): Mount {
  const refuse = (
    problem: string,
    hint = "write --volume SOURCE[:TARGET][:ro], as in --volume ./data:/data:ro",
  ): Refusal => new Refusal("bad-volume", `${origin} ${text}: ${problem}`, { hint });
  if (/:(r[ow],)?[zZ](,r[ow])?$/.test(text)) {
    throw refuse("gpuenv never relabels files", "leave out z and Z: mounts work under SELinux without them");
  }
  const paths = text.replace(/:r[ow]$/, "");
  const ends = [paths.length, ...[...paths.matchAll(/:/g)].map(({ index }) => index).reverse()];
  const end = ends.find((end) => end > 0 && existsSync(resolve(cwd, paths.slice(0, end))));
  if (end === undefined) {
    const [source] = paths.split(":/");
    throw refuse(source ? `${resolve(cwd, source)} does not exist` : "the source is missing");
  }
  const source = resolve(cwd, paths.slice(0, end));
  const given = end < paths.length ? paths.slice(end + 1) : undefined;
  if (given !== undefined && !given.startsWith("/")) throw refuse("the target must be an absolute path");
  const target = resolve(given ?? source);
  if (/^\/(|usr|usr\/(bin|lib)|bin|lib|lib64|etc|dev|proc(\/.*)?)$/.test(target)) {
    throw refuse(
      `a mount at ${target} would hide what the environment needs to start`,
      `choose another target, as in --volume ${source}:/mnt`,
    );
  }
  return { source, target, readOnly: text.endsWith(":ro") };
}

/** What `parseVolume` reads back as this mount, in any folder. */
export function volumeText({ source, target, readOnly }: Mount): string {
  return `${source}${target === source ? "" : `:${target}`}${readOnly ? ":ro" : ""}`;
}
