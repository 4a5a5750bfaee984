import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { ownerIsGone, ownerTag } from "../base/process-owner.ts";
import { entriesOf } from "../host/system-files.ts";
import type { Store } from "../store/store.ts";
import type { Mount } from "./runtime.ts";

// A mount inside another needs an empty file or folder in the outer one, which is the user's. Removing that would undo
// the mount for any other command that still uses it. So each run writes down the ones that it needs, and they go with
// the last run that claims them, or with the next one after a gpuenv that was killed.

interface Point {
  path: string;
  isFolder: boolean;
}

/** Makes the mount points that lie in the user's folders, and has them removed when the store's scope closes. */
export function makeMountPoints(mounts: Mount[], store: Store): void {
  const ledger = join(store.root, "mount-points");
  const claimed = new Set(readClaims(ledger).flatMap(({ paths }) => paths));
  const points = mounts
    .flatMap((mount) => pointsFor(mount, mounts))
    .filter(({ path }) => claimed.has(path) || !fs.existsSync(path));
  if (points.length + claimed.size === 0) return;
  const own = join(ledger, `${ownerTag()}-${randomUUID()}`);
  fs.mkdirSync(ledger, { recursive: true });
  fs.writeFileSync(own, points.map(({ path }) => `${path}\0`).join(""));
  store.scope.defer(() => release(ledger, own));
  for (const { path, isFolder } of points) {
    // Where it cannot be made, the runtime says so.
    attempt(() => isDirect(path) && (isFolder ? fs.mkdirSync(path) : fs.writeFileSync(path, "", { flag: "wx" })));
  }
}

/** The mount's point on the host and the folders that lead to it, outer ones first. */
function pointsFor({ source, target }: Mount, mounts: Mount[]): Point[] {
  const outer = mounts.findLast((other) => target.startsWith(`${other.target}/`));
  if (!outer || outer.readOnly) return [];
  const folder = fs.realpathSync(outer.source);
  const names = relative(outer.target, target).split("/");
  return names.map((_, index) => ({
    path: join(folder, ...names.slice(0, index + 1)),
    isFolder: index < names.length - 1 || fs.statSync(source).isDirectory(),
  }));
}

/** A link that a command has left in its home could lead anywhere on the host. */
function isDirect(path: string): boolean {
  return fs.realpathSync(dirname(path)) === dirname(path);
}

function readClaims(ledger: string): { file: string; paths: string[]; isAbandoned: boolean }[] {
  return entriesOf(ledger).flatMap((name) => {
    const file = join(ledger, name);
    const read = () => ({
      file,
      paths: fs.readFileSync(file, "utf8").split("\0").slice(0, -1),
      isAbandoned: ownerIsGone(name, fs.statSync(file).mtimeMs),
    });
    return attempt(read) ?? [];
  });
}

function release(ledger: string, own: string): void {
  const claims = readClaims(ledger);
  const over = claims.filter(({ file, isAbandoned }) => file === own || isAbandoned);
  for (const { file } of over) fs.rmSync(file, { force: true });
  // Read again: of two runs that end together, one at least then sees that the other has gone.
  const inUse = new Set(readClaims(ledger).flatMap(({ paths }) => paths));
  const unused = over.flatMap(({ paths }) => paths).filter((path) => !inUse.has(path));
  for (const path of unused.sort().reverse()) attempt(() => isDirect(path) && removeIfEmpty(path));
}

function removeIfEmpty(path: string): void {
  const stats = fs.lstatSync(path);
  if (stats.isDirectory()) fs.rmdirSync(path);
  else if (stats.isFile() && stats.size === 0) fs.unlinkSync(path);
}

/** Other runs, and the user, change these folders at any moment. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
