import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LockFile } from "../lock/lock-file.ts";
import type { EnvironmentRequest } from "../plan/plan.ts";
import { normalRequirements } from "../plan/python.ts";
import { requireOwnProject, type Trust } from "./ownership.ts";
import type { ChoiceKeys, ProjectFile } from "./project-file.ts";

export const projectFileName = "gpuenv.yaml";
/** The first that a folder has is read. */
export const projectFileNames = [projectFileName, "gpuenv.yml"];
export const lockFileName = "gpuenv.lock";

export interface Project {
  folder: string;
  /** Where `file` was read from. */
  path: string;
  file: ProjectFile;
  /** `file`'s variables and tasks, as text. */
  env: Record<string, string>;
  tasks: Record<string, string>;
  lock?: LockFile;
}

/** The project that `start` lies in, if any. */
export async function findProject(start: string, trust: Trust = { env: {} }): Promise<Project | undefined> {
  const path = await locateProjectFile(start, trust);
  if (!path) return undefined;
  const { readProjectFile } = await import("./project-file.ts");
  const { commandsOf } = await import("./command-keys.ts");
  const { readLockFile } = await import("../lock/lock-file.ts");
  const [folder, file] = [dirname(path), await readProjectFile(path)];
  const lockPath = join(folder, lockFileName);
  const lock = existsSync(lockPath) ? await readLockFile(lockPath) : undefined;
  return { folder, path, file, ...commandsOf(file), lock };
}

/** The nearest project file, unread. One that is another user's is refused. */
export async function locateProjectFile(folder: string, trust: Trust): Promise<string | undefined> {
  const [path] = projectFilesIn(folder);
  if (!path) return dirname(folder) === folder ? undefined : locateProjectFile(dirname(folder), trust);
  await requireOwnProject(folder, path, join(folder, lockFileName), trust);
  return path;
}

export function projectFilesIn(folder: string): string[] {
  return projectFileNames.map((name) => join(folder, name)).filter((path) => existsSync(path) && !isWorkflow(path));
}

/** `generate github-actions` writes a gpuenv.yml too. */
function isWorkflow(path: string): boolean {
  if (!path.endsWith(".yml")) return false;
  if (dirname(path).endsWith("/.github/workflows")) return true;
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size < 1024 * 1024 && /^jobs:/m.test(readFileSync(path, "utf8"));
  } catch {
    return false;
  }
}

/** Later sources win, key by key. */
export function requestFrom(sources: (ChoiceKeys | undefined)[], force = false): EnvironmentRequest {
  const last = <Key extends keyof ChoiceKeys>(key: Key): ChoiceKeys[Key] =>
    sources.findLast((source) => (source?.[key] ?? undefined) !== undefined)?.[key];
  const list = (key: "with" | "need" | "package"): string[] =>
    [last(key) ?? []]
      .flat()
      .flatMap((item) => item.split(/[\s,]+/))
      .filter(Boolean);
  return {
    gpu: last("gpu")?.toString(),
    stack: last("stack")?.toString(),
    apps: list("with"),
    needs: list("need"),
    packages: list("package"),
    pip: normalRequirements([last("pip") ?? []].flat().filter((text) => text.trim())),
    force,
  };
}
