import { posix } from "node:path";
import { countOf } from "../base/wording.ts";
import type { LockedFile, LockedPackage } from "../sources/debian/locked-packages.ts";
import type { BuildServices } from "./build-image.ts";

export interface Downloads {
  pathOf(file: LockedFile): Promise<string>;
  /** Settles when all are there, or at the first failure. */
  done: Promise<unknown>;
}

/** Starts fetching the files, in this order, under one progress bar. */
export function startDownloads(
  files: (LockedFile | LockedPackage)[],
  date: string,
  { debian, reporter }: BuildServices,
): Downloads {
  const distinct = [...new Map(files.map((file) => [file.sha256, file])).values()];
  const missing = distinct.filter((file) => !debian.isStored(file));
  const bytes = missing.reduce((sum, { size }) => sum + size, 0);
  const task = missing.length > 0 ? reporter.start(`downloading ${countOf(missing.length, "file")}`, bytes) : undefined;
  const paths = new Map(
    distinct.map((file) => {
      const label = "name" in file ? `${file.name} ${file.version}` : posix.basename(file.path);
      return [file.sha256, debian.download(file, { label, date, onBytes: (count) => task?.advance(count) })];
    }),
  );
  return {
    pathOf: (file) => paths.get(file.sha256) ?? Promise.reject(new Error(`${file.path} was not asked for`)),
    done: Promise.all(paths.values()).finally(() => task?.end()),
  };
}
