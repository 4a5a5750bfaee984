const megabyte = 1024 * 1024;
const longestLine = 8000;
/** More than any built-in pattern spans, so that none is lost where a line is cut. */
export const overlap = 640;
/** Enough for the same field of every device in a listing. */
const mostAlike = 16;
const mostShapes = 100_000;

const aboutGpus =
  /amd|radeon|radv|gfx|kfd|drm|\/dri|roc[mbkr]|hip|hsa|opencl|vulkan|\bvk|gpu|cuda|nvidia|mesa|rusticl|clover|dkms|llvm|platform|device|driver|kernel|\bcl_|1002/i;
const aboutTrouble =
  /error|fail|fault|fatal|denied|\bnot?\b|cannot|unable|missing|invalid|unsupported|timeout|reject|abort|out of|too old|\bnan\b|\b0\b/i;
/** What a line must be about to get into each share of the room, in the order tried. */
const shares = [[], [aboutGpus], [aboutTrouble], [aboutGpus, aboutTrouble]];

/**
 * Keeps a log of any length in a few megabytes. Its start and its end stay whole. In between, a line that differs from
 * earlier ones only in its numbers is dropped, and as the room runs out, so is one that tells of no GPU or trouble.
 */
export class LogSieve {
  /** A line about trouble with a GPU has found no room. */
  hasOverflowed = false;
  private readonly kept: string[] = [];
  private readonly room: number[];
  private readonly timesSeen = new Map<number, number>();
  /** The latest blocks of lines, which are sieved only once they are no longer the end. */
  private readonly ending: string[] = [];
  private endingSize = 0;
  private startRoom: number;

  constructor(private readonly shareSize = megabyte / 2) {
    this.room = shares.map(() => shareSize);
    this.startRoom = shareSize;
  }

  /** Several streams may be read at once; their lines stay whole. */
  async read(pieces: AsyncIterable<string>): Promise<void> {
    let rest = "";
    try {
      for await (const piece of pieces) {
        rest += piece;
        const end = rest.lastIndexOf("\n") + 1;
        if (end > 0) this.add(rest.slice(0, end));
        rest = rest.slice(end);
        if (rest.length <= this.shareSize + overlap) continue;
        this.add(`${rest}\n`);
        rest = rest.slice(-overlap);
      }
    } finally {
      this.add(rest);
    }
  }

  text(): string {
    return [...this.kept, ...this.ending].join("");
  }

  private add(block: string): void {
    this.ending.push(block);
    this.endingSize += block.length;
    while (this.endingSize - (this.ending[0]?.length ?? 0) > this.shareSize) {
      const oldest = this.ending.shift() ?? "";
      this.endingSize -= oldest.length;
      if (this.startRoom > 0) this.kept.push(oldest);
      else this.sieve(oldest);
      this.startRoom -= oldest.length;
    }
  }

  private sieve(block: string): void {
    for (let start = 0; start < block.length; ) {
      const lineEnd = block.indexOf("\n", start) + 1 || block.length;
      for (; lineEnd - start > longestLine; start += longestLine - overlap)
        this.offer(block, start, start + longestLine);
      this.offer(block, start, lineEnd);
      start = lineEnd;
    }
  }

  private offer(block: string, start: number, end: number): void {
    const shape = shapeOf(block, start, end);
    const times = this.timesSeen.get(shape) ?? 0;
    if (times >= mostAlike) return;
    if (times > 0 || this.timesSeen.size < mostShapes) this.timesSeen.set(shape, times + 1);

    const line = block.slice(start, end).trimEnd();
    const fits = (topics: RegExp[]): boolean => topics.every((topic) => topic.test(line));
    const share = shares.findIndex((topics, index) => (this.room[index] ?? 0) > 0 && fits(topics));
    if (share < 0) {
      this.hasOverflowed ||= (this.room.at(-1) ?? 0) <= 0 && fits([aboutGpus, aboutTrouble]);
      return;
    }
    this.room[share] = (this.room[share] ?? 0) - line.length - 1;
    // A copy, since a slice would keep its whole block in memory.
    this.kept.push(Buffer.from(`${line}\n`).toString());
  }
}

/** A hash of a line's words, without those that hold a digit. A lone 0 and a target such as gfx803 do count. */
function shapeOf(text: string, start: number, end: number): number {
  let shape = 0;
  let word = 0;
  let wordStart = start;
  let hasDigit = false;
  for (let at = start; at <= end; at++) {
    const code = at < end ? text.charCodeAt(at) : 0;
    const isDigit = code >= 48 && code <= 57;
    if (isDigit || ((code | 32) >= 97 && (code | 32) <= 122)) {
      word = (Math.imul(word, 31) + code) | 0;
      hasDigit ||= isDigit;
      continue;
    }
    if (at > wordStart && (!hasDigit || word === 48 || text.startsWith("gfx", wordStart)))
      shape = Math.imul(shape ^ word, 16777619);
    word = 0;
    wordStart = at + 1;
    hasDigit = false;
  }
  return shape >> 1;
}
