import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { decodeText } from "../base/decode-text.ts";
import { Refusal } from "../base/errors.ts";
import { exclusively } from "../base/mutex.ts";
import { writeAtomically } from "../base/write-atomically.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { formatRequirement, parseRequirement } from "../catalog/python-requirement.ts";
import { versionChanges } from "../lock/lock-changes.ts";
import { shippedLock } from "../lock/shipped-locks.ts";
import { appNamed } from "../plan/choose-apps.ts";
import { withList } from "../project/edit-list.ts";
import { findProject, lockFileName, type Project, requestFrom } from "../project/project.ts";
import { parseProjectFile } from "../project/project-file.ts";
import type { Context } from "./context.ts";
import type { EnvironmentOptions } from "./options.ts";
import { lockProject, projectPlans, requireProject } from "./project-locks.ts";
import type { EditResult, ProjectItem } from "./project-results.ts";
import { stackChange } from "./stack-change.ts";

export const listKeys = ["with", "package", "pip"] as const;
/** gpuenv.yaml's lists, as they are spelt there. */
export type Lists = Record<ProjectItem["key"], string[]>;

/** What an item is about: two spellings of an app, or two requirements for one package, give the same. */
export function subjectOf({ key, name }: ProjectItem, catalog: Catalog): string {
  if (key === "with") return appNamed(name, catalog)?.name ?? name;
  return key === "pip" ? (parseRequirement(name)?.name ?? name) : name;
}

/** The same for two items that ask for exactly the same. */
export function meaningOf(item: ProjectItem, catalog: Catalog): string {
  const requirement = item.key === "pip" && parseRequirement(item.name);
  return requirement ? formatRequirement(requirement) : subjectOf(item, catalog);
}

/** Changes gpuenv.yaml's lists and locks the result. Both files are written only once all else has gone well. */
export async function editProject(
  context: Context,
  options: EnvironmentOptions,
  edit: (lists: Lists) => Lists,
): Promise<EditResult> {
  const { folder, path } = await requireProject(context);
  const { scope, reporter } = context;
  const onWait = (): void => reporter.note("waiting for another gpuenv that is changing this project");
  const work = async (): Promise<EditResult> => {
    const [file, lockFile] = [new Original(path), new Original(join(folder, lockFileName))];
    // Another may just have changed it.
    const project = (await findProject(folder, context.trust())) ?? (await requireProject(context));
    const catalog = await context.catalog();
    const before = listsIn(project);
    const after = edit(before);
    const changedKeys = listKeys.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
    const text = changedKeys.reduce(
      (edited, key) => withList(edited, key, after[key], (name) => subjectOf({ key, name }, catalog)),
      file.text(),
    );
    for (const key of changedKeys.filter((one) => project.file.matrix?.some((entry) => entry[one] != null)))
      reporter.warn(`entries of the matrix that have their own "${key}" stay as they are`);

    const edited = context.withProject({ ...project, file: await parseProjectFile(path, text) });
    const environments = await projectPlans(edited, options);
    const locked = await lockProject(edited, options, environments, project.lock ? "near" : "first");
    const isSameLock = !project.lock?.unmergedAt && isDeepStrictEqual(locked.locks, project.lock?.environments);
    const writes: [Original, string][] = [];
    if (!isSameLock) writes.push([lockFile, locked.text]);
    if (changedKeys.length > 0) writes.push([file, text]);
    scope.signal.throwIfAborted();
    for (const original of [file, lockFile]) original.requireUnchanged();
    await writeAllOrNone(writes);

    const moves = environments.flatMap(([plan]) => stackChange(plan, project.lock?.environments ?? [], catalog) ?? []);
    for (const move of new Set(moves)) reporter.warn(move);
    const shipped = await Promise.all(environments.map(([plan]) => shippedLock(plan)));
    const onlyIn = (one: Lists, other: Lists): ProjectItem[] =>
      listKeys.flatMap((key) => one[key].filter((name) => !other[key].includes(name)).map((name) => ({ key, name })));
    return {
      file: path,
      lock: lockFile.path,
      written: writes.length > 0,
      added: onlyIn(after, before),
      removed: onlyIn(before, after),
      changes: versionChanges(project.lock?.environments ?? shipped.flatMap((lock) => lock ?? []), locked.locks),
    };
  };
  return exclusively(`project ${folder}`, work, { onWait, signal: scope.signal });
}

function listsIn({ file }: Project): Lists {
  const { apps, packages } = requestFrom([{ ...file, pip: null }]);
  return { with: apps, package: packages, pip: [file.pip ?? []].flat().filter((text) => text.trim()) };
}

/** No signal reaches these writes, so that an interruption cannot fall between them. */
async function writeAllOrNone(writes: [Original, string][]): Promise<void> {
  const done: Original[] = [];
  try {
    for (const [original, text] of writes) {
      await original.replace(text);
      done.push(original);
    }
  } catch (error) {
    for (const original of done) await original.restore();
    throw error;
  }
}

/** A file as it was found. */
class Original {
  private readonly bytes: Buffer | undefined;

  constructor(readonly path: string) {
    this.bytes = this.read();
  }

  /** With line feeds. */
  text(): string {
    return decodeText(this.bytes ?? Buffer.alloc(0)).replace(/\r\n?/g, "\n");
  }

  /** Resolving can take minutes, in which the user may have saved the file. */
  requireUnchanged(): void {
    if (isDeepStrictEqual(this.read(), this.bytes)) return;
    throw new Refusal("file-changed", `${this.path} was changed while gpuenv resolved, so nothing was written`, {
      hint: "run the command again",
    });
  }

  /** It keeps the file's line endings, and writes UTF-8. */
  replace(text: string): Promise<void> {
    const hasCarriageReturns = this.bytes !== undefined && decodeText(this.bytes).includes("\r\n");
    const mark = this.bytes?.toString("utf8", 0, 3) === "\ufeff" ? "\ufeff" : "";
    return writeAtomically(this.path, mark + (hasCarriageReturns ? text.replaceAll("\n", "\r\n") : text));
  }

  async restore(): Promise<void> {
    if (this.bytes) await writeAtomically(this.path, Readable.from([this.bytes]));
    else rmSync(this.path, { force: true });
  }

  private read(): Buffer | undefined {
    return existsSync(this.path) ? readFileSync(this.path) : undefined;
  }
}
