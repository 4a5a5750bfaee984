import { Writable } from "node:stream";

export const logLimit = 64 * 1024;

/** Keeps the end of what is written to it, so that a program that never stops printing cannot fill the memory. */
export class TextTail extends Writable {
  private chunks: Buffer[] = [];
  private size = 0;

  constructor(private readonly limit: number) {
    super();
  }

  override _write(chunk: Buffer, _encoding: BufferEncoding, done: () => void): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size > 2 * this.limit) {
      this.chunks = [this.bytes()];
      this.size = this.limit;
    }
    done();
  }

  text(): string {
    return this.bytes().toString();
  }

  private bytes(): Buffer {
    return Buffer.concat(this.chunks).subarray(-this.limit);
  }
}
