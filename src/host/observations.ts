import fs from "node:fs";
import { resolve } from "node:path";

/** What was learnt of a path, and a text that changes when that would. */
export type Observation = [way: Way, path: string, state: string];
type Way = keyof typeof ways;

function stateOf(stats: fs.Stats | undefined): string {
  if (!stats) return "";
  const { dev, ino, mode, uid, gid, size, ctimeMs } = stats;
  // A folder's times change with what it holds, which is observed apart.
  return `${dev} ${ino} ${mode} ${uid} ${gid}${stats.isDirectory() ? "" : ` ${size} ${ctimeMs}`}`;
}

// These are taken before any watching begins.
const { lstatSync, readdirSync, readFileSync, readlinkSync, statSync } = fs;
const realpath = fs.realpathSync.native;
const ways = {
  stat: (path: string): string => stateOf(statSync(path, { throwIfNoEntry: false })),
  lstat: (path: string): string => stateOf(lstatSync(path, { throwIfNoEntry: false })),
  // The kernel's files tell of no change but by their content.
  read: (path: string): string => (/^\/(sys|proc)\//.test(path) ? readFileSync(path, "latin1") : ways.stat(path)),
  list: (path: string): string => readdirSync(path).join("/"),
  link: (path: string): string => readlinkSync(path),
  real: (path: string): string => realpath(path),
};

function observe(way: Way, path: string): string {
  try {
    return ways[way](path);
  } catch (error) {
    return String(error);
  }
}

export function observationOf(way: Way, path: string): Observation {
  return [way, path, observe(way, path)];
}

export function stillHold(observations: Observation[]): boolean {
  return observations.every(([way, path, state]) => observe(way, path) === state);
}

/** By their names in `fs`, with or without `Sync`, and in `fs.promises`. */
const watched: Record<string, Way> = {
  access: "stat",
  exists: "stat",
  stat: "stat",
  lstat: "lstat",
  open: "read",
  readFile: "read",
  readdir: "list",
  opendir: "list",
  readlink: "link",
  realpath: "real",
  native: "real",
};

/** A file's time moves in steps, so a second write this soon after the first may not show. Some take whole seconds. */
const unsettledMs = (ctimeMs: number): number => (ctimeMs % 1000 === 0 ? 2000 : 20);

/**
 * Notes each path that this process looks at, until the result is called. That gives nothing a second time, or
 * if a file was too new to be sure of. It replaces functions of `fs`, so it is not for the library.
 */
export function watchFiles(isIgnored: (path: string) => boolean): () => Observation[] | undefined {
  const seen = new Map<string, Observation>();
  let [isObserving, isSure] = [false, true];
  const note = (way: Way, given: unknown): void => {
    if (isObserving || typeof given !== "string") return;
    const path = given.startsWith("/") ? given : `${resolve()}/${given}`;
    if (seen.has(way + path) || isIgnored(path)) return;
    isObserving = true;
    const state = observe(way, path);
    isObserving = false;
    const changed = Number(/^(?:\d+ ){6}([\d.]+)$/.exec(state)?.[1]);
    if (Math.abs(Date.now() - changed) < unsettledMs(changed) && !/^\/(sys|proc)\//.test(path)) isSure = false;
    seen.set(way + path, [way, path, state]);
  };
  const restorers = [fs.realpathSync, fs, fs.promises].flatMap((owner) =>
    Object.keys(owner).flatMap((name) => {
      const way = watched[name.replace(/Sync$/, "")];
      const original: unknown = way && Reflect.get(owner, name);
      if (!way || typeof original !== "function") return [];
      const apply = (target: () => unknown, self: unknown, args: unknown[]): unknown => {
        note(way, args[0]);
        return Reflect.apply(target, self, args);
      };
      Reflect.set(owner, name, new Proxy(original, { apply }));
      return () => Reflect.set(owner, name, original);
    }),
  );
  return () => {
    for (const restore of restorers) restore();
    const result = isSure ? [...seen.values()] : undefined;
    isSure = false;
    return result;
  };
}
