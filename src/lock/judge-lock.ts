import { existsSync } from "node:fs";
import { keyOf } from "../base/digest.ts";
import { countOf } from "../base/wording.ts";
import type { Ingredients } from "../plan/recipe.ts";
import { type Examined, examine } from "../sources/debian/gather-evidence.ts";
import type { LockedFile } from "../sources/debian/locked-packages.ts";
import { packageRequest } from "../sources/debian/package-request.ts";
import { knownLocks } from "./known-locks.ts";
import { inputsOf, type Lock } from "./lock.ts";
import type { ProjectLock, Proving, Standing } from "./provenance.ts";
import { untrustedLock } from "./untrusted-lock.ts";

/** Marks a file that was let into the store on the user's word. */
const trustedKey = ({ sha256 }: LockedFile): string => keyOf("trusted file", sha256);

/** Examines a project's lock, and throws where it must not be used. */
export async function judgeLock(subject: ProjectLock, ingredients: Ingredients, proving: Proving): Promise<Standing> {
  const { path, lock, trustLock } = subject;
  const { store, reporter } = proving;
  const examined = await examineLock(lock, ingredients, proving);
  const { untrue, lacking, doubts, unshown, obstacles } = examined;
  const gaps = [...new Set(lacking.length > 0 ? lacking : doubts)];
  if (gaps.length + unshown.length === 0) {
    // From now on it vouches for its files and groups itself, also after the indexes have been pruned.
    if (examined.isDecided) await store.writeRecord("proofs", keyOf("lock", lock), lock);
    return "shown";
  }
  if (trustLock) {
    for (const { file } of unshown) await store.writeRecord("proofs", trustedKey(file), { path: file.path });
    return "trusted";
  }
  if (untrue.length > 0) throw untrustedLock(path, "says what is not so in Debian", untrue);
  if (lacking.length > 0) throw untrustedLock(path, "is not whole", gaps);

  const files = countOf(unshown.length, "file");
  if (unshown.length > 0 && obstacles.length > 0 && (await areInherited(examined, proving))) {
    reporter.warn(
      `${files} of ${path} cannot be shown to be Debian's (${obstacles[0]}); going on, since an earlier gpuenv has already fetched them. gpuenv lock checks again`,
    );
    return "inherited";
  }
  if (gaps.length > 0) throw untrustedLock(path, "is not whole", gaps, obstacles);
  const lines = unshown.map(({ label, file }) => `${label} (${file.path})`);
  throw untrustedLock(
    path,
    `holds ${files} that no shipped lock or signed index shows to be Debian's`,
    lines,
    obstacles,
  );
}

async function examineLock(lock: Lock, ingredients: Ingredients, proving: Proving): Promise<Examined> {
  // Apps and extra packages lie above all other groups, and do not change them.
  const requests = [inputsOf(ingredients), inputsOf({ ...ingredients, apps: [], packages: [], pip: [] })];
  const known = (await knownLocks(proving.store)).map((resolution) => ({
    resolution,
    isPeer: lock.inputs === requests[0] && requests.includes(resolution.inputs),
  }));
  return examine(lock, packageRequest(ingredients), known, proving);
}

/** This release stores a file only once it is shown or trusted, so any other has come from an earlier one. */
async function areInherited({ unshown }: Examined, { debian, store }: Proving): Promise<boolean> {
  for (const { file } of unshown)
    if (!debian.isStored(file) || existsSync(await store.lease("proofs", trustedKey(file)))) return false;
  return true;
}
