import { statfsSync } from "node:fs";
import { posix } from "node:path";
import { countOf } from "../base/wording.ts";
import type { LockedFile, LockedPackage } from "../sources/debian/locked-packages.ts";
import type { BuildServices } from "./build-image.ts";
import type { WheelFile } from "./steps.ts";

export interface Downloads {
  pathOf(file: LockedFile | WheelFile): Promise<string>;
  /** Settles when all are there, or at the first failure. */
  done: Promise<unknown>;
}

/** Packages, their layers and the unpacked image take at least this many times the download. */
const leastGrowth = 3;

/** As a system error, a full disk gets the same advice wherever it strikes. */
function requireSpace(folder: string, bytes: number): void {
  const { bavail, bfree, bsize, blocks } = statfsSync(folder);
  const free = (process.getuid?.() === 0 ? bfree : bavail) * bsize;
  // Some file systems do not tell their size.
  if (blocks === 0 || free >= bytes) return;
  const [needed, left] = [bytes, free].map((count) => Math.round(count / 1e6));
  throw Object.assign(new Error(`this build needs more than ${needed} MB, and ${left} MB are left`), {
    code: "ENOSPC",
  });
}

/** Starts fetching the files, in this order, under one progress bar. */
export function startDownloads(
  files: (LockedFile | LockedPackage | WheelFile)[],
  date: string,
  { debian, pypi, reporter, store }: Pick<BuildServices, "debian" | "pypi" | "reporter" | "store">,
): Downloads {
  const distinct = [...new Map(files.map((file) => [file.sha256, file])).values()];
  const missing = distinct.filter((file) => !debian.isStored(file));
  const bytes = missing.reduce((sum, { size }) => sum + size, 0);
  requireSpace(store.root, bytes * leastGrowth);
  const task = missing.length > 0 ? reporter.start(`downloading ${countOf(missing.length, "file")}`, bytes) : undefined;
  const paths = new Map(
    distinct.map((file) => {
      const onBytes = (count: number): void => task?.advance(count);
      if ("lock" in file) return [file.sha256, pypi.download(file, file.lock, onBytes)];
      const label = "name" in file ? `${file.name} ${file.version}` : posix.basename(file.path);
      return [file.sha256, debian.download(file, { label, date, onBytes })];
    }),
  );
  return {
    pathOf: (file) => paths.get(file.sha256) ?? Promise.reject(new Error(`${file.path} was not asked for`)),
    done: Promise.all(paths.values()).finally(() => task?.end()),
  };
}
