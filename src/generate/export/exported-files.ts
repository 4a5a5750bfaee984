import { chmodSync, lstatSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { Failure, messageOf, Refusal, systemCode } from "../../base/errors.ts";
import { writeAtomically } from "../../base/write-atomically.ts";
import { textOf } from "../../host/system-files.ts";
import { exportNotice, hostEntry, tryExecLine } from "./desktop-entry.ts";
import type { Program } from "./look-inside.ts";

export interface ExportedFile {
  kind: "launcher" | "desktop-entry" | "icon";
  path: string;
}

/** The files on the host that stand for one name. */
export class ExportedFiles {
  readonly launcher: string;
  private readonly entry: string;
  private readonly iconStem: string;

  constructor(name: string, launchers: string, dataHome: string) {
    this.launcher = join(launchers, name);
    this.entry = join(dataHome, "applications", `gpuenv-${name}.desktop`);
    this.iconStem = join(dataHome, "icons", `gpuenv-${name}`);
  }

  refuseLosses(overwrite: boolean): void {
    for (const path of [this.launcher, this.entry]) {
      const found = explaining(() => lstatSync(path, { throwIfNoEntry: false }));
      if (!found || isOwn(path) || (overwrite && !found.isDirectory())) continue;
      throw new Refusal("would-overwrite", `${path} is there already, and is not gpuenv's`, {
        hint: found.isDirectory() ? "choose another --out" : "pass --overwrite to replace it, or choose another --out",
      });
    }
  }

  /** Also removes what an earlier export of this launcher wrote and this one does not. */
  async write(script: string, { entry, icon }: Program): Promise<ExportedFile[]> {
    const iconPath = icon && `${this.iconStem}.${icon.extension}`;
    const files: (ExportedFile & { content: string | Buffer })[] = [
      { kind: "launcher", path: this.launcher, content: script },
    ];
    if (entry && iconPath) files.push({ kind: "icon", path: iconPath, content: icon.bytes });
    if (entry)
      files.push({ kind: "desktop-entry", path: this.entry, content: hostEntry(entry, this.launcher, iconPath) });
    const stale = this.present().filter(({ path }) => !files.some((file) => file.path === path));
    for (const { kind, path, content } of files) {
      explaining(() => mkdirSync(dirname(path), { recursive: true }));
      await writeAtomically(path, Readable.from([content])).catch(explain);
      if (kind === "launcher") chmodSync(path, 0o755);
    }
    for (const { path } of stale) explaining(() => rmSync(path));
    return files.map(({ kind, path }) => ({ kind, path }));
  }

  remove(): ExportedFile[] {
    const files = this.present();
    if (files.length === 0) {
      const isThere = explaining(() => lstatSync(this.launcher, { throwIfNoEntry: false }));
      const problem = isThere ? "is not gpuenv's, so it stays" : "does not exist";
      throw new Refusal("not-exported", `${this.launcher} ${problem}`, {
        hint: "if it was exported with --out, pass the same one",
      });
    }
    for (const { path } of files) explaining(() => rmSync(path));
    return files;
  }

  /** An entry that starts a launcher in another folder belongs to that one. */
  private present(): ExportedFile[] {
    const files: ExportedFile[] = isOwn(this.launcher) ? [{ kind: "launcher", path: this.launcher }] : [];
    const lines = isOwn(this.entry) ? textOf(this.entry, 1024 * 1024)?.split("\n") : undefined;
    if (!lines?.includes(tryExecLine(this.launcher))) return files;
    const icons = ["svg", "png", "xpm"].map((extension) => `${this.iconStem}.${extension}`).filter(isFile);
    return [
      ...files,
      ...icons.map((path) => ({ kind: "icon" as const, path })),
      { kind: "desktop-entry", path: this.entry },
    ];
  }
}

const isFile = (path: string): boolean =>
  explaining(() => lstatSync(path, { throwIfNoEntry: false }))?.isFile() ?? false;

function isOwn(path: string): boolean {
  return isFile(path) && (textOf(path, 128)?.includes(`# ${exportNotice}`) ?? false);
}

function explaining<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    return explain(cause);
  }
}

function explain(cause: unknown): never {
  if (!systemCode(cause)) throw cause;
  throw new Failure("output-failed", `cannot export: ${messageOf(cause)}`, {
    hint: "check that the path is a folder that you may write to, or choose another --out",
    cause,
  });
}
