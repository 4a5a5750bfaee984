import pLimit from "p-limit";
import { TransferError } from "../../http/http.ts";
import { shownUrl } from "../../http/urls.ts";
import { fetchChecked, hasSize, isIntact, progressSteps, type Transfer } from "../checked-file.ts";
import type { Fetching } from "./archive-http.ts";
import { downloadFailed, isGone, isGoneOrForbidden, type Patience } from "./archive-http.ts";
import type { Archives } from "./archives.ts";
import { FileUnavailable } from "./file-unavailable.ts";
import { type Mirror, type Roots, withSibling } from "./find-mirrors.ts";
import type { LockedFile } from "./locked-packages.ts";

export interface DownloadDetails {
  /** Names the file in messages: "NAME VERSION". */
  label: string;
  /** The date of the resolution that the file is from. */
  date: string;
  /** Gets steps that add up to the file's size, retries or not. A file that was stored already gives none. */
  onBytes?: (count: number) => void;
  /** Other versions would do, so the snapshot archive is given little time. */
  isHurried?: boolean;
}

/** How long the snapshot archive may take over all the files of a hurried build. */
const hurriedMs = 60_000;

/** Brings locked files into the store, a few at a time, in the order in which they were asked for. */
export class Downloads {
  private readonly limit = pLimit(6);
  private readonly pending = new Map<string, Promise<string>>();
  private hurriedUntil: number | undefined;

  constructor(
    private readonly archives: Archives,
    private readonly services: Fetching,
  ) {}

  download(file: LockedFile, details: DownloadDetails): Promise<string> {
    const key = `${file.sha256} ${details.isHurried}`;
    const result =
      this.pending.get(key) ?? this.limit(() => this.obtain(file, details)).finally(() => this.pending.delete(key));
    this.pending.set(key, result);
    return result;
  }

  private async obtain(file: LockedFile, details: DownloadDetails): Promise<string> {
    const { store } = this.services;
    const onProgress = progressSteps(details.onBytes);
    const wasStored = hasSize(await store.lease("downloads", file.sha256), file.size);
    const path = await store.obtain("downloads", file.sha256, {
      make: (path) => this.fetch(file, details, { ...file, label: details.label, path, onProgress }),
      isWhole: (stored) => isIntact(stored, file),
    });
    // Another process may have done the work.
    if (!wasStored) onProgress(file.size);
    return path;
  }

  private async fetch(
    file: LockedFile,
    { label, date, isHurried }: DownloadDetails,
    transfer: Transfer,
  ): Promise<void> {
    const { archives, services } = this;
    const hasMirror = (await archives.mirror()) !== undefined;
    if (hasMirror && (await this.fromMirrors(file, transfer))) return;

    const mirror = await archives.mirror();
    const left = mirror ? `has left the mirror ${shownUrl(mirror.roots[file.archive])}` : "has no mirror to come from";
    const unavailable = (reason: string, mayComeLater = false): FileUnavailable =>
      new FileUnavailable(`${label} (${file.path}) ${left}, and ${reason}`, file, mayComeLater);
    const snapshot = archives.snapshotAt(date);
    if (!snapshot) throw unavailable("GPUENV_SNAPSHOT is off");
    if (mirror) services.reporter.note(`${label} has left the mirror: taking it from the snapshot archive`);
    const url = addressOf(file, snapshot);
    try {
      if (mirror && isHurried) await fetchChecked(services, url, this.inTime(url, transfer), "brief");
      else await fetchChecked(services, url, transfer, "full");
    } catch (error) {
      // With no mirror, an archive that does not answer says nothing about the file.
      if (!(error instanceof TransferError) || (!mirror && !isGone(error))) throw error;
      throw unavailable(`the snapshot archive failed: ${error.message}`, !isGone(error));
    }
  }

  /** False where the file has left the mirrors. */
  private async fromMirrors(file: LockedFile, transfer: Transfer): Promise<boolean> {
    const { archives } = this;
    const isSecurity = file.archive === "debian-security";
    const from = (roots: Roots, patience: Patience): Promise<boolean> =>
      fetchChecked(this.services, addressOf(file, roots), transfer, patience).then(() => true);
    // The failure of a second opinion is no news.
    const perhapsFrom = (roots: Roots): Promise<boolean> =>
      from(roots, "brief").catch((error: unknown) => (error instanceof TransferError ? false : Promise.reject(error)));
    let asked: Mirror | undefined;
    try {
      return await archives.withMirror((mirror, patience) => {
        asked = mirror;
        return from(mirror.roots, isSecurity ? "full" : patience);
      }, isGone);
    } catch (error) {
      if (!asked) throw error;
      const hasLeft = (isSecurity ? isGoneOrForbidden : isGone)(error);
      if (hasLeft && !isSecurity) return archives.withSpare(({ roots }) => perhapsFrom(roots), asked);
      // Some country mirrors carry security updates too, which helps while their own server is down.
      if (!hasLeft && isSecurity && asked.remember && (await perhapsFrom(withSibling(asked.roots.debian)))) return true;
      if (!hasLeft) throw error;
      return false;
    }
  }

  /** The same transfer, which ends when a hurried build's time is up. */
  private inTime(url: URL, transfer: Transfer): Transfer {
    this.hurriedUntil ??= Date.now() + hurriedMs;
    const until = this.hurriedUntil;
    const onProgress = (received: number): void => {
      transfer.onProgress(received);
      if (Date.now() > until)
        throw new TransferError(downloadFailed(shownUrl(url), `it is taking more than ${hurriedMs / 1000} s`));
    };
    return { ...transfer, onProgress };
  }
}

function addressOf(file: LockedFile, roots: Roots): URL {
  return new URL(file.path, roots[file.archive]);
}
