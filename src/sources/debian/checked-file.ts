import { createHash } from "node:crypto";
import { createWriteStream, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { digestOfFile, hexOf } from "../../base/digest.ts";
import { Failure } from "../../base/errors.ts";
import { shownUrl } from "../../http/urls.ts";
import { type Http, TransferError } from "./http.ts";

export interface Expected {
  size: number;
  sha256: string;
}

/** The answer was complete, but shorter than the file should be. */
export class ShortFile extends TransferError {}

/** Streams a file to `path`, and throws unless it is the expected one. `onProgress` gets the bytes of this try so far. */
export function fetchChecked(
  http: Http,
  url: URL,
  path: string,
  expected: Expected & { label: string },
  onProgress: (received: number) => void,
): Promise<void> {
  const mismatch = (seen: string): Failure =>
    new Failure("hash-mismatch", `refusing ${expected.label} from ${shownUrl(url)}: ${seen}`, {
      hint: "the mirror or a proxy is damaged or has been tampered with; set GPUENV_MIRROR to another Debian mirror",
    });

  async function* check(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    const hash = createHash("sha256");
    let received = 0;
    for await (const chunk of body) {
      received += chunk.length;
      if (received > expected.size)
        throw mismatch(`it is larger than the ${expected.size} bytes that its SHA-256 covers`);
      hash.update(chunk);
      onProgress(received);
      yield chunk;
    }
    if (received < expected.size) {
      throw new ShortFile(url, `it ends after ${received} of the ${expected.size} bytes that its SHA-256 covers`);
    }
    const sha256 = hash.digest("hex");
    if (sha256 !== expected.sha256) throw mismatch(`its SHA-256 hash is ${sha256}, not ${expected.sha256}`);
  }

  return http.get(url, (body) => pipeline(check(body), createWriteStream(path, { highWaterMark: 1 << 20 })));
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
