import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LockFile } from "../lock/lock-file.ts";
import type { EnvironmentRequest } from "../plan/plan.ts";
import type { ChoiceKeys, ProjectFile } from "./project-file.ts";

export const projectFileName = "gpuenv.yaml";
export const lockFileName = "gpuenv.lock";

export interface Project {
  folder: string;
  file: ProjectFile;
  lock?: LockFile;
}

/** The project that `folder` lies in, if any. */
export async function findProject(folder: string): Promise<Project | undefined> {
  if (!existsSync(join(folder, projectFileName))) {
    return dirname(folder) === folder ? undefined : findProject(dirname(folder));
  }
  const { readProjectFile } = await import("./project-file.ts");
  const { readLockFile } = await import("../lock/lock-file.ts");
  const file = await readProjectFile(join(folder, projectFileName));
  const lockPath = join(folder, lockFileName);
  return { folder, file, lock: existsSync(lockPath) ? await readLockFile(lockPath) : undefined };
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
    force,
  };
}
