import { closeSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { checked, type Digest, digestOfFile, hexOf } from "../base/digest.ts";
import { type ErrorJson, Failure, systemCode } from "../base/errors.ts";
import { readChunks } from "../base/file-chunks.ts";
import type { Reporter } from "../base/reporter.ts";
import { type Answer, TransferError } from "../http/http.ts";
import { shownUrl } from "../http/urls.ts";
import type { Store } from "../store/store.ts";

/** `short` is for a mirror that another can replace. `brief` is for a server that gpuenv can do without. */
export type Patience = "full" | "short" | "brief";

/** A source's way to its servers. */
export interface FileServer {
  /** `consume` starts anew on each try. With `startAt`, only the rest is asked for, and the status may be 206. */
  get<T>(url: URL, consume: (answer: Answer) => Promise<T>, patience?: Patience, startAt?: () => number): Promise<T>;
  describe(address: string, problem: string): ErrorJson;
  /** What to do when a server gives other bytes than it should. */
  mismatchHint: string;
}

export type Fetching<Server extends FileServer> = { http: Server; store: Store; reporter: Reporter };

export interface Expected {
  size: number;
  sha256: string;
}

/** The answer was complete, but shorter than the file should be. */
export class ShortFile extends TransferError {}

export interface Transfer extends Expected {
  label: string;
  /** Where the file is put, once it is whole and right. */
  path: string;
  /** Gets how much of the file there is so far. */
  onProgress(received: number): void;
}

/**
 * Fetches a file, and throws unless it is the expected one. What has come so far lies in the store, so that another
 * try, server or process goes on from there. The caller sees to it that one process fetches a file at a time.
 */
export async function fetchChecked(
  { http, store }: Fetching<FileServer>,
  url: URL,
  transfer: Transfer,
  patience: Patience,
): Promise<void> {
  const part = await store.lease("downloads", `${transfer.sha256}.part`);
  const held = (): number => statSync(part, { throwIfNoEntry: false })?.size ?? 0;
  for (let mayStartOver = true; ; ) {
    const before = held();
    let hasResumed = false;
    const consume = (answer: Answer): Promise<void> => {
      hasResumed = answer.status === 206;
      return receive(answer, part, hasResumed ? held() : 0, transfer, (...seen) =>
        mismatch(http, transfer, url, ...seen),
      );
    };
    try {
      await http.get(url, consume, patience, held);
      return renameSync(part, transfer.path);
    } catch (error) {
      const isPastEnd = error instanceof TransferError && error.seen.status === 416;
      if (isPastEnd || systemCode(error) === "hash-mismatch") {
        rmSync(part, { force: true });
        // The fault may lie in the kept bytes, and not with this server.
        if (!mayStartOver || !(isPastEnd || hasResumed)) throw error;
        mayStartOver = false;
        continue;
      }
      // A poor connection gets further tries for as long as they bring more.
      const isGaining = error instanceof TransferError && !error.seen.status && hasResumed && held() > before;
      if (!isGaining || patience !== "full") throw error;
    }
  }
}

async function receive(
  { body }: Answer,
  part: string,
  start: number,
  transfer: Transfer,
  refuse: (size: number, digest: Digest) => Error,
): Promise<void> {
  const { size, sha256, onProgress } = transfer;
  async function* whole(): AsyncGenerator<Buffer> {
    if (start > 0) yield* readChunks(part, { reuse: true });
    yield* body;
  }
  const file = openSync(part, start > 0 ? "a" : "w");
  try {
    let received = 0;
    const chunks = checked(whole(), { digest: `sha256:${sha256}`, size }, refuse);
    for await (const chunk of chunks) {
      if (received >= start) writeFileSync(file, chunk);
      received += chunk.length;
      onProgress(received);
    }
  } finally {
    closeSync(file);
  }
}

function mismatch(
  http: FileServer,
  { label, size, sha256 }: Transfer,
  url: URL,
  received: number,
  digest: Digest,
): Failure {
  const covered = `the ${size} bytes that its SHA-256 covers`;
  if (received < size) return new ShortFile(http.describe(shownUrl(url), `it ends after ${received} of ${covered}`));
  const seen = received > size ? `it is larger than ${covered}` : `its SHA-256 hash is ${hexOf(digest)}, not ${sha256}`;
  return new Failure("hash-mismatch", `refusing ${label} from ${shownUrl(url)}: ${seen}`, {
    hint: http.mismatchHint,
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
