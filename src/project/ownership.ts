import { lstatSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../base/errors.ts";
import { shellWord } from "../base/wording.ts";

/** Whose projects the caller takes. */
export interface Trust {
  env: NodeJS.ProcessEnv;
  /** The user's setting. It is read only for a project that is another's. */
  safeFolders?(): Promise<string[] | undefined>;
}

/** As git does: a project is used if its folder and files are the caller's, or the user has called the folder safe. */
export async function requireOwnProject(folder: string, file: string, lock: string, trust: Trust): Promise<void> {
  const caller = process.geteuid?.();
  if (caller === undefined) return;
  const sudoer = caller === 0 && /^\d+$/.test(trust.env.SUDO_UID ?? "") ? [Number(trust.env.SUDO_UID)] : [];
  const own = [caller, ...sudoer];
  const ownersOf = (path: string): number[] =>
    [lstatSync, statSync].flatMap((look) => look(path, { throwIfNoEntry: false })?.uid ?? []);
  const [foreign] = [
    ...[statSync(folder).uid].map((owner) => ({ path: folder, owner })),
    ...ownersOf(file).map((owner) => ({ path: file, owner })),
    // `sudo gpuenv lock` leaves one that is root's.
    ...ownersOf(lock).flatMap((owner) => (owner === 0 ? [] : { path: lock, owner })),
  ].filter(({ owner }) => !own.includes(owner));
  if (!foreign) return;

  const real = realpathSync(folder);
  const safe = [...(trust.env.GPUENV_SAFE_FOLDERS?.split(":") ?? []), ...((await trust.safeFolders?.()) ?? [])];
  if (safe.some((pattern) => covers(pattern, real))) return;
  const message = `${file} is not used: ${foreign.path} belongs to user ${foreign.owner}, and you are user ${own.at(-1)}`;
  throw new Refusal("foreign-project", message, {
    hint: `if you trust that user, run gpuenv config set safeFolders ${shellWord(real)} or set GPUENV_SAFE_FOLDERS; otherwise work in another folder, or run gpuenv init in your own`,
  });
}

/** `*` is every folder, and `/path/*` all below that one. A relative path would depend on the project, and is none. */
function covers(pattern: string, folder: string): boolean {
  if (pattern === "*") return true;
  const path = pattern.replace(/(?<=\/)\*$/, "");
  if (!path.startsWith("/") || !statSync(path, { throwIfNoEntry: false })) return false;
  return path === pattern ? realpathSync(path) === folder : folder.startsWith(join(realpathSync(path), "/"));
}
