import { createWriteStream, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { checked, type Digest, digestOfFile, hexOf } from "../../base/digest.ts";
import { Failure } from "../../base/errors.ts";
import { counted, type Reporter } from "../../base/reporter.ts";
import { TransferError } from "../../http/http.ts";
import { shownUrl } from "../../http/urls.ts";
import type { Store } from "../../store/store.ts";
import { type ArchiveHttp, downloadFailed } from "./archive-http.ts";

export type Fetching = { http: ArchiveHttp; store: Store; reporter: Reporter };

export interface Expected {
  size: number;
  sha256: string;
}

/** The answer was complete, but shorter than the file should be. */
export class ShortFile extends TransferError {}

/** Streams a file to `path`, and throws unless it is the expected one. `onProgress` gets the bytes of this try so far. */
export function fetchChecked(
  http: ArchiveHttp,
  url: URL,
  path: string,
  expected: Expected & { label: string },
  onProgress: (received: number) => void,
): Promise<void> {
  const { label, size, sha256 } = expected;
  const mismatch = (received: number, digest: Digest): Failure => {
    const covered = `the ${size} bytes that its SHA-256 covers`;
    if (received < size) return new ShortFile(downloadFailed(shownUrl(url), `it ends after ${received} of ${covered}`));
    const seen =
      received > size ? `it is larger than ${covered}` : `its SHA-256 hash is ${hexOf(digest)}, not ${sha256}`;
    return new Failure("hash-mismatch", `refusing ${label} from ${shownUrl(url)}: ${seen}`, {
      hint: "the mirror or a proxy is damaged or has been tampered with; set GPUENV_MIRROR to another Debian mirror",
    });
  };
  return http.get(url, ({ body }) => {
    let received = 0;
    const advance = (bytes: number): void => {
      received += bytes;
      onProgress(received);
    };
    const chunks = checked(body, { digest: `sha256:${sha256}`, size }, mismatch);
    return pipeline(counted(chunks, { advance }), createWriteStream(path, { highWaterMark: 1 << 20 }));
  });
}

export function hasSize(path: string, size: number): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && stats.size === size;
}

export async function isIntact(path: string, { size, sha256 }: Expected): Promise<boolean> {
  return hasSize(path, size) && hexOf(await digestOfFile(path)) === sha256;
}

/** Turns totals that fall back on a retry into steps that add up to the size once. */
export function progressSteps(onBytes: ((count: number) => void) | undefined): (received: number) => void {
  let reported = 0;
  return (received) => {
    if (received > reported) onBytes?.(received - reported);
    reported = Math.max(reported, received);
  };
}
