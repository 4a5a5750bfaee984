import { closeSync, openSync, readSync, statSync } from "node:fs";

/** What a Buffer and a file on disk have in common. */
export interface Bytes {
  length: number;
  subarray(start: number, end: number): Buffer;
}

/** Reads from the file on demand, which keeps it out of memory. It may be a part of the file. */
export function fileBytes(path: string, from = 0, length = statSync(path).size): Bytes {
  const subarray = (start: number, end: number): Buffer => {
    const buffer = Buffer.allocUnsafe(end - start);
    const file = openSync(path, "r");
    try {
      return buffer.subarray(0, readSync(file, buffer, { position: from + start }));
    } finally {
      closeSync(file);
    }
  };
  return { length, subarray };
}
