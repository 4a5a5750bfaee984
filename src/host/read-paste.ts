import { createReadStream } from "node:fs";
import { messageOf, Refusal, systemCode } from "../base/errors.ts";

const maxBytes = 16 * 1024 * 1024;
const textHint = "give the text that a program printed, such as: lspci -nn | gpuenv detect --from -";

/** The text of a file, or of `stdin` for "-". `cleanPaste` takes off what pasting has added. */
export async function readPaste(file: string, stdin: AsyncIterable<Uint8Array | string>): Promise<string> {
  const source = file === "-" ? "standard input" : file;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? stdin : createReadStream(file, { highWaterMark: 1024 * 1024 })) {
      const bytes = Buffer.from(chunk);
      chunks.push(bytes);
      size += bytes.length;
      // An endless or slow stream is refused by its start.
      if (chunks.length === 1) refuseBinary(decode(bytes.subarray(0, 8192)), source);
      if (size > maxBytes) throw tooLarge(source);
    }
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    const problem = { ENOENT: "there is no such file", EISDIR: "it is a folder" }[systemCode(cause) ?? ""];
    const hint = "give --from a text file, or - for standard input";
    throw new Refusal("unreadable-input", `cannot read ${source}: ${problem ?? messageOf(cause)}`, { hint, cause });
  }
  const text = decode(Buffer.concat(chunks));
  refuseBinary(text, source);
  return text;
}

function decode(bytes: Buffer): string {
  // Windows PowerShell writes UTF-16 when output is redirected.
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  return new TextDecoder(encoding).decode(bytes);
}

/** Only the start is judged: a system log has a run of NULs wherever the machine crashed. */
function refuseBinary(text: string, source: string): void {
  const start = text.slice(0, 8192);
  const undecodable = start.length - start.replaceAll("\ufffd", "").length;
  if (!start.includes("\0") && undecodable <= Math.max(8, start.length / 4)) return;
  throw new Refusal("binary-input", `${source} is binary, not text`, { hint: textHint });
}

function tooLarge(source: string): Refusal {
  return new Refusal("input-too-large", `${source} is larger than the limit of 16 MB`, {
    hint: "cut it down to the part about the GPU, such as with: grep -iE 'amd|radeon|kfd|opencl'",
  });
}
