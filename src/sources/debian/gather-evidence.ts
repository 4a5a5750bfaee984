import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { digestOfFile, hexOf } from "../../base/digest.ts";
import { Failure } from "../../base/errors.ts";
import { fileBytes } from "../../base/file-bytes.ts";
import type { Store } from "../../store/store.ts";
import type { DebianClient } from "./debian-client.ts";
import { type Findings, type KnownLock, LockExamination } from "./lock-examination.ts";
import type { DebianPart } from "./locked-packages.ts";
import type { IndexFile } from "./package-index.ts";
import { lendersOf, type PackageRequest } from "./package-request.ts";
import { isSealed, openPacked } from "./packed-index.ts";
import type { Wanted } from "./resolutions.ts";
import { findSources } from "./resolve-sources.ts";
import type { Suite } from "./suite-reader.ts";

export interface Examined extends Findings {
  /** Why an index that might have told more was not read, a line each. */
  obstacles: string[];
}

/** Examines a lock, from the cheapest evidence on: known locks, stored indexes, today's, and the snapshot archive's. */
export async function examine(
  lock: DebianPart,
  request: PackageRequest,
  known: KnownLock[],
  { debian, store }: { debian: DebianClient; store: Store },
): Promise<Examined> {
  const examination = new LockExamination(lock, request, known);
  const obstacles: string[] = [];
  let findings = examination.findings();
  const isFalse = (): boolean => findings.untrue.length + findings.lacking.length > 0;
  const isInDoubt = (): boolean => !isFalse() && findings.unshown.length + findings.doubts.length > 0;
  const isOpen = (): boolean => isInDoubt() || !(isFalse() || findings.isDecided);
  const sourceNames = (): string[] =>
    findings.unshown.some(({ isSource }) => isSource) ? lock.sources.map(({ name }) => name) : [];

  for (const key of isOpen() ? storedIndexes(store) : []) {
    const file = await openStored(store, key);
    if (!file) continue;
    if (file.bytes.subarray(0, 1 << 16).includes("\nFilename: ")) examination.addPackages(file);
    else if (sourceNames().length > 0) examination.addSources(findSources(file, sourceNames()));
    findings = examination.findings();
    if (!isOpen()) break;
  }

  const wanted = (): Wanted => ({
    suite: request.suite,
    alsoFrom: request.alsoFrom,
    lenders: lendersOf(request),
    sources: sourceNames(),
  });
  const consult = async (name: string, reading: Promise<Suite | undefined>): Promise<void> => {
    try {
      const suite = await reading;
      if (!suite) return void obstacles.push("GPUENV_SNAPSHOT is off");
      for (const file of [suite.packages, ...Object.values(suite.lent)].flat()) examination.addPackages(file);
      examination.addSources(suite.sources);
      findings = examination.findings();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      obstacles.push(`${name} could not be read: ${error.message}`);
    }
  };
  if (!isOpen()) return { ...findings, obstacles };
  const resolutions = await debian.resolutions();
  // An index that has expired still shows that a file is Debian's.
  await consult("today's index", resolutions.readToday(wanted(), true, isInDoubt() ? undefined : "brief"));
  for (const date of new Set([lock.date, lock.stackDate]))
    if (isInDoubt()) await consult(`the index of ${date}`, resolutions.readAt(wanted(), date));
  return { ...findings, obstacles: [...new Set(obstacles)] };
}

/** An index enters the store only under the hash that a signed release gives for it. gpuenv 0.1.0 kept the bare text. */
async function openStored(store: Store, key: string): Promise<IndexFile | undefined> {
  const path = await store.lease("indexes", key);
  const [sha256 = "", isPacked] = key.split(".");
  if (isPacked) return (await isSealed(path, sha256)) ? { archive: "debian", ...openPacked(path) } : undefined;
  const isWhole = hexOf(await digestOfFile(path, store.scope.signal)) === sha256;
  return isWhole ? { archive: "debian", bytes: fileBytes(path) } : undefined;
}

/** Newest first. */
function storedIndexes({ root }: Store): string[] {
  const timeOf = (key: string): number => statSync(join(root, "indexes", key)).mtimeMs;
  return readdirSync(join(root, "indexes"))
    .filter((key) => /^[0-9a-f]{64}(\.packed)?$/.test(key))
    .sort((a, b) => timeOf(b) - timeOf(a));
}
