import { copyFileSync, createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import { digestOfFile, hexOf } from "../../base/digest.ts";
import { Failure } from "../../base/errors.ts";
import { counted } from "../../base/reporter.ts";
import { type Answer, TransferError } from "../../http/http.ts";
import { type Expected, type Fetching, fetchChecked, hasSize, isIntact, progressSteps } from "../checked-file.ts";
import { bytesOf, type IndexHttp } from "./index-http.ts";
import type { LockedWheel } from "./locked-wheels.ts";
import type { ListedFile, SimpleIndex } from "./simple-index.ts";
import { readStoredWheel, readWheel, type WheelContents } from "./wheel-archive.ts";
import type { WheelGuards } from "./wheel-guards.ts";

export type Examined = WheelContents & Expected;

/** Looks into wheels with as little download as the index allows, and brings locked ones into the store. */
export class WheelFiles {
  private readonly limit = pLimit(6);
  private readonly examined = new Map<string, Promise<Examined>>();

  constructor(
    private readonly index: SimpleIndex,
    private readonly services: Fetching<IndexHttp>,
    private readonly guards: WheelGuards,
  ) {}

  isStored({ sha256, size }: Expected): boolean {
    return hasSize(join(this.services.store.root, "downloads", sha256), size);
  }

  async metadataOf(listed: ListedFile): Promise<string> {
    if (!listed.hasMetadata || listed.url.protocol === "file:") return (await this.examine(listed)).metadata;
    const url = new URL(listed.url);
    url.pathname += ".metadata";
    return this.services.http
      .get(url, (answer) => answer.text())
      .catch(async (error: unknown) => {
        // Proxies pass PyPI's promise on, and do not all keep it.
        if (error instanceof TransferError && error.seen.status) return (await this.examine(listed)).metadata;
        throw error;
      });
  }

  examine(listed: ListedFile): Promise<Examined> {
    const examined = this.examined.get(listed.url.href) ?? this.limit(() => this.lookInto(listed));
    this.examined.set(listed.url.href, examined);
    return examined;
  }

  async namesIn({ file }: LockedWheel, path: string): Promise<string[]> {
    return (await readStoredWheel(file, path)).names;
  }

  download(wheel: LockedWheel, onBytes?: (count: number) => void): Promise<string> {
    const onProgress = progressSteps(onBytes);
    const make = async (path: string): Promise<void> => {
      const { url } = await this.locate(wheel);
      const transfer = { ...wheel, label: `${wheel.name} ${wheel.version}`, path, onProgress };
      if (url.protocol === "file:") copyFileSync(url, path);
      else await fetchChecked(this.services, url, transfer, "full");
    };
    const isWhole = (path: string): Promise<boolean> => isIntact(path, wheel);
    const wasStored = this.isStored(wheel);
    return this.limit(async () => {
      const path = await this.services.store.obtain("downloads", wheel.sha256, { make, isWhole });
      if (!wasStored) onProgress(wheel.size);
      return path;
    });
  }

  /** A lock names no address, so it can only choose among the files that the user's own index offers. */
  private async locate({ name, file, sha256 }: LockedWheel): Promise<ListedFile> {
    const named = (await this.index.filesOf(name)).filter((listed) => listed.file === file);
    for (const listed of named) {
      const isLocal = listed.url.protocol === "file:";
      const hash = isLocal ? hexOf(await digestOfFile(fileURLToPath(listed.url))) : (listed.sha256 ?? sha256);
      if (hash === sha256) return listed;
    }
    const problem = named.length > 0 ? "has another SHA-256 than the lock's" : "is not to be had";
    throw new Failure("wheel-unavailable", `${file} ${problem} at ${this.index.title}`, {
      hint: "name the index that it was locked from in PIP_INDEX_URL, PIP_EXTRA_INDEX_URL or PIP_FIND_LINKS, or run gpuenv lock --update",
    });
  }

  private async lookInto(listed: ListedFile): Promise<Examined> {
    const { file, url, sha256 } = listed;
    const stored = sha256 && (await this.services.store.lease("downloads", sha256));
    if (stored && existsSync(stored) && hexOf(await digestOfFile(stored)) === sha256)
      return { sha256, size: statSync(stored).size, ...(await readStoredWheel(file, stored)) };
    const size = sha256 && url.protocol !== "file:" ? await this.sizeIfRanged(url) : undefined;
    if (sha256 && size) {
      const read = (start: number, length: number): Promise<Buffer> =>
        this.services.http.ask(url, () => ({ range: `bytes=${start}-${start + length - 1}` }), bytesOf);
      return { sha256, size, ...(await readWheel(file, { size, read })) };
    }
    const { path, ...whole } = await this.fetchWhole(listed);
    return { ...whole, ...(await readStoredWheel(file, path)) };
  }

  private sizeIfRanged(url: URL): Promise<number | undefined> {
    const sizeIn = async ({ status, headers, body }: Answer): Promise<number | undefined> => {
      // A server that knows no ranges has begun to send it all.
      for await (const _ of body) if (status !== 206) break;
      return status === 206 ? Number(/\/(\d+)$/.exec(String(headers["content-range"]))?.[1]) : undefined;
    };
    return this.services.http.ask(url, () => ({ range: "bytes=0-0" }), sizeIn);
  }

  /** For a folder, and an index that gives no hashes or serves no ranges. The build finds the file in the store. */
  private async fetchWhole(listed: ListedFile): Promise<Expected & { path: string }> {
    const { http, store, reporter } = this.services;
    const { file, url } = listed;
    const [draft, { signal }] = [store.scratchPath(), store.scope];
    if (url.protocol === "file:") await pipeline(createReadStream(url), createWriteStream(draft), { signal });
    else {
      this.guards.warnIfCudaBuild(file);
      const task = reporter.start(`downloading ${file}`, listed.size);
      await http.get(url, ({ body }) => pipeline(counted(body, task), createWriteStream(draft))).finally(task.end);
    }
    const [sha256, { size }] = [hexOf(await digestOfFile(draft, signal)), statSync(draft)];
    if (sha256 !== (listed.sha256 ?? sha256)) {
      const message = `refusing ${file}: its SHA-256 hash is ${sha256}, and the index says ${listed.sha256}`;
      throw new Failure("hash-mismatch", message, { hint: http.mismatchHint });
    }
    return { sha256, size, path: await store.put("downloads", sha256, draft) };
  }
}
