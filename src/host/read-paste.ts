import { createReadStream } from "node:fs";
import { PassThrough, pipeline } from "node:stream";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { isBinaryFileSync } from "isbinaryfile";
import { messageOf, Refusal, systemCode } from "../base/errors.ts";
import { escapes } from "./clean-paste.ts";
import { LogSieve } from "./log-sieve.ts";

/** Only there to end an endless stream. */
const gigabyte = 1024 ** 3;
/** Only the start is judged: a system log has a run of NULs wherever the machine crashed. */
const judgedBytes = 512;
const pieceBytes = 64 * 1024;

/** The text of a file, or of `stdin` for "-", as `sieve` keeps it. `cleanPaste` takes off what pasting has added. */
export async function readPaste(
  file: string,
  stdin: AsyncIterable<Uint8Array | string>,
  signal?: AbortSignal,
  { sieve = new LogSieve(), maxBytes = gigabyte } = {},
): Promise<string> {
  const source = file === "-" ? "standard input" : file;
  try {
    // The signal ends this stream at once, whatever the input waits for. The input's errors come out of it too.
    const bytes = new PassThrough({ signal });
    pipeline(file === "-" ? stdin : createReadStream(file, { highWaterMark: 1024 * 1024 }), bytes, () => {});
    await sieve.read(decoded(bytes, source, maxBytes));
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof Refusal) throw cause;
    const problem = { ENOENT: "there is no such file", EISDIR: "it is a folder" }[systemCode(cause) ?? ""];
    const hint = "give --from a text file, or - for standard input";
    throw new Refusal("unreadable-input", `cannot read ${source}: ${problem ?? messageOf(cause)}`, { hint, cause });
  }
  return sieve.text();
}

async function* decoded(chunks: AsyncIterable<Buffer>, source: string, maxBytes: number): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let waiting: Buffer = Buffer.alloc(0);
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(source);
    waiting = waiting.length > 0 ? Buffer.concat([waiting, chunk]) : chunk;
    if (size < judgedBytes) continue;
    decoder ??= decoderFor(waiting, source);
    for (; waiting.length > 0; waiting = waiting.subarray(pieceBytes))
      yield decoder.decode(waiting.subarray(0, pieceBytes), { stream: true });
  }
  yield (decoder ?? decoderFor(waiting, source)).decode(waiting);
}

/** UTF-8, or what a byte-order mark says: Windows PowerShell writes UTF-16 when output is redirected. */
function decoderFor(start: Buffer, source: string): InstanceType<typeof TextDecoder> {
  // A terminal's colours are control characters, and no sign of binary data.
  const uncoloured = start.toString("latin1", 0, judgedBytes).replace(escapes, "");
  if (!isBinaryFileSync(Buffer.from(uncoloured, "latin1"))) return new TextDecoder(getBOMEncoding(start) ?? "utf-8");
  const hint = "give the text that a program printed, such as: lspci -nn | gpuenv detect --from -";
  throw new Refusal("binary-input", `${source} is binary, not text`, { hint });
}

function tooLarge(source: string): Refusal {
  return new Refusal("input-too-large", `${source} is larger than the limit of 1 GB`, {
    hint: "cut it down to the part about the GPU, such as with: grep -iE 'amd|radeon|kfd|opencl'",
  });
}
