import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { HeaderData } from "tar";
import { Failure } from "../base/errors.ts";
import type { Layer } from "../oci/image.ts";
import { storeLayer } from "../oci/layer-writer.ts";
import { encodeHeader, paddingAfter, tarBlock } from "../oci/tar-header.ts";
import type { CopiedFile } from "../project/copied-files.ts";
import type { Store } from "../store/store.ts";

/** Where an image has the project's files, and where its command starts. */
export const appPath = "/app";

/** The files as a layer. Times, owners and all of a mode but "executable" differ between clones, and are left out. */
export function projectLayer(store: Store, folder: string, files: CopiedFile[]): Promise<Layer> {
  async function* chunks(): AsyncGenerator<Buffer> {
    yield* headerOf({ path: `${appPath.slice(1)}/`, type: "Directory", mode: 0o755 });
    for (const { path, stats, link } of files) {
      const name = join(appPath.slice(1), path);
      if (link !== undefined) yield* headerOf({ path: name, type: "SymbolicLink", mode: 0o777, linkpath: link });
      else if (stats.isDirectory()) yield* headerOf({ path: `${name}/`, type: "Directory", mode: 0o755 });
      else {
        yield* headerOf({ path: name, type: "File", mode: stats.mode & 0o100 ? 0o755 : 0o644, size: stats.size });
        yield* contentOf(join(folder, path), stats);
        yield Buffer.alloc(paddingAfter(stats.size));
      }
    }
    yield Buffer.alloc(2 * tarBlock);
  }
  return storeLayer(store, (output) => pipeline(chunks(), output, { signal: store.scope.signal }));
}

function* headerOf(entry: HeaderData): Generator<Buffer> {
  const { block, pax } = encodeHeader(entry);
  if (pax) yield pax;
  yield block;
}

async function* contentOf(file: string, seen: CopiedFile["stats"]): AsyncGenerator<Buffer> {
  const changed = new Failure("file-changed", `${file} changed while it was copied`, { hint: "run the command again" });
  const handle = await open(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { ino, dev } = await handle.stat();
    if (ino !== seen.ino || dev !== seen.dev) throw changed;
    let size = 0;
    for await (const chunk of handle.createReadStream({ autoClose: false, highWaterMark: 1 << 20 })) {
      size += chunk.length;
      yield chunk;
    }
    if (size !== seen.size) throw changed;
  } finally {
    await handle.close();
  }
}
