import { createReadStream, createWriteStream, rmSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Failure } from "../../base/errors.ts";
import { fetchChecked, progressSteps } from "../checked-file.ts";
import type { Fetching } from "./archive-http.ts";
import { isGone, type Patience } from "./archive-http.ts";
import type { Archive } from "./locked-packages.ts";
import { isSealed, packIndex } from "./packed-index.ts";
import type { Release } from "./release.ts";

/** A suite, or its updates, or its security updates, as one server has it. */
export interface Distribution {
  name: string;
  archive: Archive;
  /** The folder that holds InRelease. */
  url: URL;
  release: Release;
}

const indexPaths = { Packages: "main/binary-amd64/Packages", Sources: "main/source/Sources" };

/** The path in the store of a packed index, which is kept under the SHA-256 that the release gives for its text. */
export function obtainIndex(
  { name, url, release }: Distribution,
  kind: keyof typeof indexPaths,
  services: Fetching,
  patience: Patience,
): Promise<string> {
  const { store, reporter } = services;
  const label = `the ${kind} index of ${name}`;
  const [plain, packed] = ["", ".xz"].map((end) => release.files.find((file) => file.name === indexPaths[kind] + end));
  if (!plain || !packed) throw new Failure("bad-index", `the release ${name} does not list ${indexPaths[kind]}.xz`);

  const make = async (path: string): Promise<void> => {
    const [download, text] = [store.scratchPath(), store.scratchPath()];
    const task = reporter.start(`downloading ${label}`, packed.size);
    const onProgress = progressSteps((count) => task.advance(count));
    const from = (source: URL): Promise<void> =>
      fetchChecked(services, source, { ...packed, label, path: download, onProgress }, patience);
    const named = new URL(packed.name, url);
    try {
      // A file named by its hash outlives an update of the mirror, but not every mirror carries those.
      await from(release.byHash ? new URL(`by-hash/SHA256/${packed.sha256}`, named) : named).catch((error: unknown) => {
        if (release.byHash && isGone(error)) return from(named);
        throw error;
      });
      await decompress(download, text, store.scope.signal);
      await packIndex(text, path, plain.sha256, store.scope.signal);
    } finally {
      task.end();
      for (const file of [download, text]) rmSync(file, { force: true });
    }
  };
  return store.obtain("indexes", `${plain.sha256}.packed`, { make, isWhole: (path) => isSealed(path, plain.sha256) });
}

async function decompress(from: string, to: string, signal: AbortSignal): Promise<void> {
  const { default: xz } = await import("xz-decompress");
  await pipeline(new xz.XzReadableStream(Readable.toWeb(createReadStream(from))), createWriteStream(to), { signal });
}
