import { once } from "node:events";
import { open } from "node:fs/promises";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import yauzl from "yauzl";
import { Failure, GpuenvError, messageOf } from "../../base/errors.ts";

/** A zip file that need not be here as a whole. */
export interface ZipBytes {
  size: number;
  read(start: number, length: number): Promise<Buffer>;
}

export interface WheelContents {
  names: string[];
  metadata: string;
}

/** yauzl reads a few bytes at a time, and each read of a remote file is a request. */
const blockSize = 1 << 19;
const maxMetadataBytes = 16e6;

class BlockReader extends yauzl.RandomAccessReader {
  private readonly blocks = new Map<number, Promise<Buffer>>();

  constructor(private readonly bytes: ZipBytes) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.pieces(start, end), { objectMode: false });
  }

  override read(
    into: Buffer,
    offset: number,
    length: number,
    start: number,
    done: (error: Error | null) => void,
  ): void {
    const copy = async (): Promise<void> => {
      let at = offset;
      for await (const piece of this.pieces(start, start + length)) at += piece.copy(into, at);
    };
    copy().then(() => done(null), done);
  }

  private async *pieces(start: number, end: number): AsyncGenerator<Buffer> {
    const { size, read } = this.bytes;
    if (start < 0 || end > size) throw new Error("it is cut short");
    for (let from = start - (start % blockSize); from < end; from += blockSize) {
      const block = this.blocks.get(from) ?? read(from, Math.min(blockSize, size - from));
      this.blocks.set(from, block);
      yield (await block).subarray(Math.max(0, start - from), end - from);
    }
  }
}

/** Reads a wheel's list of files and its METADATA, and nothing else. A path that leads outside it is refused. */
export async function readWheel(file: string, bytes: ZipBytes): Promise<WheelContents> {
  try {
    const zip = await new Promise<yauzl.ZipFile>((resolve, reject) =>
      yauzl.fromRandomAccessReader(new BlockReader(bytes), bytes.size, { autoClose: false }, (error, opened) =>
        error ? reject(error) : resolve(opened),
      ),
    );
    const entries: yauzl.Entry[] = [];
    zip.on("entry", (entry: yauzl.Entry) => entries.push(entry));
    await once(zip, "end");
    const entry = entries.find(({ fileName }) => /^[^/]+\.dist-info\/METADATA$/.test(fileName));
    if (!entry || entry.uncompressedSize > maxMetadataBytes) throw new Error("it has no METADATA of a sound size");
    const stream = await new Promise<Readable>((resolve, reject) =>
      zip.openReadStream(entry, (error, opened) => (error ? reject(error) : resolve(opened))),
    );
    return { names: entries.map(({ fileName }) => fileName), metadata: await text(stream) };
  } catch (cause) {
    if (cause instanceof GpuenvError) throw cause;
    throw new Failure("bad-wheel", `${file} is not a sound wheel: ${messageOf(cause)}`, {
      hint: "ask for another version of it, as in NAME!=VERSION",
      cause,
    });
  }
}

export async function readStoredWheel(file: string, path: string): Promise<WheelContents> {
  const handle = await open(path);
  const read = async (start: number, length: number): Promise<Buffer> =>
    (await handle.read(Buffer.alloc(length), 0, length, start)).buffer;
  try {
    return await readWheel(file, { size: (await handle.stat()).size, read });
  } finally {
    await handle.close();
  }
}
