import pLimit from "p-limit";
import { Failure } from "../../base/errors.ts";
import { TransferError } from "../../http/http.ts";
import { shownUrl } from "../../http/urls.ts";
import { isGone, isGoneOrForbidden } from "./archive-http.ts";
import type { Archives, Roots } from "./archives.ts";
import { type Fetching, fetchChecked, hasSize, isIntact, progressSteps } from "./checked-file.ts";
import type { LockedFile } from "./locked-packages.ts";

export interface DownloadDetails {
  /** Names the file in messages: "NAME VERSION". */
  label: string;
  /** The date of the resolution that the file is from. */
  date: string;
  /** Gets steps that add up to the file's size, retries or not. A file that was stored already gives none. */
  onBytes?: (count: number) => void;
}

/** Brings locked files into the store, a few at a time, in the order in which they were asked for. */
export class Downloads {
  private readonly limit = pLimit(6);
  private readonly pending = new Map<string, Promise<string>>();

  constructor(
    private readonly archives: Archives,
    private readonly services: Fetching,
  ) {}

  download(file: LockedFile, details: DownloadDetails): Promise<string> {
    const result =
      this.pending.get(file.sha256) ??
      this.limit(() => this.obtain(file, details)).finally(() => this.pending.delete(file.sha256));
    this.pending.set(file.sha256, result);
    return result;
  }

  private async obtain(file: LockedFile, details: DownloadDetails): Promise<string> {
    const { store } = this.services;
    const onProgress = progressSteps(details.onBytes);
    const wasStored = hasSize(await store.lease("downloads", file.sha256), file.size);
    const path = await store.obtain("downloads", file.sha256, {
      make: (draft) => this.fetch(file, details, draft, onProgress),
      isWhole: (stored) => isIntact(stored, file),
    });
    // Another process may have done the work.
    if (!wasStored) onProgress(file.size);
    return path;
  }

  private async fetch(
    file: LockedFile,
    { label, date }: DownloadDetails,
    draft: string,
    onProgress: (received: number) => void,
  ): Promise<void> {
    const { archives } = this;
    const { http, reporter } = this.services;
    const from = (roots: Roots): Promise<void> =>
      fetchChecked(http, new URL(file.path, roots[file.archive]), draft, { ...file, label }, onProgress);
    const mirror = await archives.mirror();
    try {
      if (mirror) return await from(mirror.roots);
    } catch (error) {
      if (!(file.archive === "debian" ? isGone : isGoneOrForbidden)(error)) throw error;
    }

    const snapshot = archives.snapshotAt(date);
    const unavailable = (reason: string): Failure => {
      const left = mirror
        ? `has left the mirror ${shownUrl(mirror.roots[file.archive])}`
        : "has no mirror to come from";
      return new Failure("file-unavailable", `${label} (${file.path}) ${left}, and ${reason}`, {
        hint: "set GPUENV_SNAPSHOT to a snapshot archive that has it, or take today's versions with gpuenv lock --update",
      });
    };
    if (!snapshot) throw unavailable("GPUENV_SNAPSHOT is off");
    if (mirror) reporter.note(`${label} has left the mirror: taking it from the snapshot archive`);
    try {
      await from(snapshot);
    } catch (error) {
      // With no mirror, an archive that does not answer says nothing about the file.
      if (!(error instanceof TransferError) || (!mirror && !isGone(error))) throw error;
      throw unavailable(`the snapshot archive failed: ${error.message}`);
    }
  }
}
