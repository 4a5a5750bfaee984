import { createReadStream } from "node:fs";
import { PassThrough, pipeline } from "node:stream";
import { isBinaryFileSync } from "isbinaryfile";
import { decodeText } from "../base/decode-text.ts";
import { messageOf, Refusal, systemCode } from "../base/errors.ts";
import { escapes } from "./clean-paste.ts";

const maxBytes = 16 * 1024 * 1024;
/** Only the start is judged: a system log has a run of NULs wherever the machine crashed. */
const judgedBytes = 512;

/** The text of a file, or of `stdin` for "-". `cleanPaste` takes off what pasting has added. */
export async function readPaste(
  file: string,
  stdin: AsyncIterable<Uint8Array | string>,
  signal?: AbortSignal,
): Promise<string> {
  const source = file === "-" ? "standard input" : file;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    // The signal ends this stream at once, whatever the input waits for. The input's errors come out of it too.
    const bytes = new PassThrough({ signal });
    pipeline(file === "-" ? stdin : createReadStream(file, { highWaterMark: 1024 * 1024 }), bytes, () => {});
    for await (const chunk of bytes) {
      chunks.push(chunk);
      // An endless stream is refused by its start.
      if (size < judgedBytes && size + chunk.length >= judgedBytes) refuseBinary(Buffer.concat(chunks), source);
      size += chunk.length;
      if (size > maxBytes) throw tooLarge(source);
    }
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof Refusal) throw cause;
    const problem = { ENOENT: "there is no such file", EISDIR: "it is a folder" }[systemCode(cause) ?? ""];
    const hint = "give --from a text file, or - for standard input";
    throw new Refusal("unreadable-input", `cannot read ${source}: ${problem ?? messageOf(cause)}`, { hint, cause });
  }
  const whole = Buffer.concat(chunks);
  refuseBinary(whole, source);
  return decodeText(whole);
}

function refuseBinary(bytes: Buffer, source: string): void {
  // A terminal's colours are control characters, and no sign of binary data.
  const uncoloured = bytes.toString("latin1", 0, judgedBytes).replace(escapes, "");
  if (!isBinaryFileSync(Buffer.from(uncoloured, "latin1"))) return;
  const hint = "give the text that a program printed, such as: lspci -nn | gpuenv detect --from -";
  throw new Refusal("binary-input", `${source} is binary, not text`, { hint });
}

function tooLarge(source: string): Refusal {
  return new Refusal("input-too-large", `${source} is larger than the limit of 16 MB`, {
    hint: "cut it down to the part about the GPU, such as with: grep -iE 'amd|radeon|kfd|opencl'",
  });
}
