import { mkdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { layOutRoot } from "../local/root-layout.ts";
import type { Mount } from "../runtime.ts";

// proot makes its mount points in the root that it is given. So that is a throwaway folder with the image bound into it.

const fromHost = (path: string): Mount => ({ source: path, target: path, readOnly: false });

/** What every root gets of the host, with as few devices as in the sandbox. */
export const systemMounts: Mount[] = [
  fromHost("/proc"),
  ...["null", "zero", "full", "random", "urandom", "tty", "ptmx", "pts", "shm"].map((name) => fromHost(`/dev/${name}`)),
];

const deviceLinks = { fd: "", stdin: "/0", stdout: "/1", stderr: "/2" };

/** Makes a /dev for `systemMounts` at a path that holds nothing yet. */
export function makeDeviceFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, fd] of Object.entries(deviceLinks)) symlinkSync(`/proc/self/fd${fd}`, join(folder, name));
}

/** Fills the skeleton with mount points, and gives all that must be bound into it. */
export function makeSkeleton(skeleton: string, root: string, mounts: Mount[]): Mount[] {
  const own = ["/dev", "/run", "/tmp", "/var/tmp"].map((target) => ({
    source: join(skeleton, target),
    target,
    readOnly: false,
  }));
  makeDeviceFolder(join(skeleton, "dev"));
  for (const { source } of own) mkdirSync(source, { recursive: true });
  const present = [...own, ...systemMounts, { ...fromHost("/sys"), readOnly: true }, ...mounts].flatMap((mount) => {
    const stats = statSync(mount.source, { throwIfNoEntry: false });
    return stats ? [{ ...mount, isFolder: stats.isDirectory() }] : [];
  });
  const { entries, overlays } = layOutRoot(root, present);
  const makePoint = (target: string, isFolder: boolean): void => {
    mkdirSync(join(skeleton, isFolder ? target : dirname(target)), { recursive: true });
    if (!isFolder) writeFileSync(join(skeleton, target), "");
  };
  for (const { kind, path, link } of entries) {
    if (link === undefined) makePoint(path, kind !== "file");
    else symlinkSync(link, join(skeleton, path));
  }
  for (const { target, isFolder } of overlays) makePoint(target, isFolder);
  const bound = entries.filter(({ kind }) => kind === "file" || kind === "tree");
  return [...bound.map(({ path }) => ({ source: join(root, path), target: path, readOnly: true })), ...overlays];
}
