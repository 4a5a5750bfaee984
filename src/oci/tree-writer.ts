import * as fs from "node:fs";
import { posix } from "node:path";
import { Failure } from "../base/errors.ts";
import { removeTree } from "../store/remove-tree.ts";
import { fileTime } from "./file-time.ts";

export function unsafeEntry(name: string, problem: string): Failure {
  return new Failure("unsafe-archive", `refused the archive entry ${JSON.stringify(name)}: ${problem}`, {
    hint: "the archive is damaged or was tampered with; do not use it",
  });
}

/** An entry's name as a path below the root, such as `usr/bin`. The root itself is "". */
export function entryPath(name: string): string {
  const parts = name.split("/").filter((part) => part !== "" && part !== ".");
  if (name.startsWith("/") || parts.includes("..")) throw unsafeEntry(name, "it points outside its root");
  return parts.join("/");
}

export interface NewFile {
  write(chunk: Buffer): void;
  close(): void;
}

/** Set-ID bits are dropped: they would run the file as the store's owner. */
export const modeOnDisk = (mode: number): number => (mode & 0o777) | 0o400;

export function createFile(location: string, mode: number): NewFile {
  const descriptor = fs.openSync(location, "wx");
  return {
    write: (chunk) => fs.writeFileSync(descriptor, chunk),
    close: () => {
      fs.fchmodSync(descriptor, modeOnDisk(mode));
      fs.futimesSync(descriptor, fileTime, fileTime);
      fs.closeSync(descriptor);
    },
  };
}

/** Fills a new root folder. It never writes through a link, so no entry can reach outside the root. */
export class TreeWriter {
  /** All that the root holds: a file's size, or what else it is. */
  readonly entries = new Map<string, number | "folder" | "link">();

  constructor(readonly root: string) {
    fs.mkdirSync(root);
    fs.chmodSync(root, 0o755);
  }

  folder(path: string, mode: number): void {
    if (path === "") return;
    if (this.entries.get(path) !== "folder") fs.mkdirSync(this.makeRoom(path));
    fs.chmodSync(`${this.root}/${path}`, (mode & 0o1777) | 0o700);
    this.entries.set(path, "folder");
  }

  file(path: string, mode: number, size: number): NewFile {
    const file = createFile(this.makeRoom(path), mode);
    this.entries.set(path, size);
    return file;
  }

  /** Gives a file of the store another name, in this root. */
  sharedFile(path: string, source: string, size: number): void {
    fs.linkSync(source, this.makeRoom(path));
    this.entries.set(path, size);
  }

  symbolicLink(path: string, target: string): void {
    const location = this.makeRoom(path);
    fs.symlinkSync(target, location);
    fs.lutimesSync(location, fileTime, fileTime);
    this.entries.set(path, "link");
  }

  hardLink(path: string, target: string): void {
    const size = this.entries.get(target);
    if (typeof size !== "number") throw unsafeEntry(path, `it links to ${target}, which is no file in its root`);
    fs.linkSync(`${this.root}/${target}`, this.makeRoom(path));
    this.entries.set(path, size);
  }

  remove(path: string): void {
    const kind = this.entries.get(path);
    if (kind === undefined) return;
    removeTree(`${this.root}/${path}`);
    this.entries.delete(path);
    if (kind === "folder") for (const child of this.below(path)) this.entries.delete(child);
  }

  below(folder: string): string[] {
    return [...this.entries.keys()].filter((path) => folder === "" || path.startsWith(`${folder}/`));
  }

  private makeRoom(path: string): string {
    if (path === "") throw unsafeEntry(".", "it replaces its root");
    const parent = posix.dirname(path);
    if (parent !== "." && this.entries.get(parent) !== "folder") {
      if (this.entries.has(parent))
        throw unsafeEntry(path, `it lies behind ${parent}, which may point outside its root`);
      this.folder(parent, 0o755);
    }
    this.remove(path);
    return `${this.root}/${path}`;
  }
}
