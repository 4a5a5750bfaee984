import { constants } from "node:os";

const [load, jumpIfEqual, giveBack] = [0x20, 0x15, 0x06];
const [numberOffset, architectureOffset] = [0, 4];
const amd64 = 0xc000003e;
const [allow, answerWith] = [0x7fff0000, 0x00050000];

/** x86-64's system calls that a command does without, and the error number that each gives instead. */
export type SkippedCalls = Record<string, { number: number; errno: number }>;

/**
 * Skipping these keeps a throwaway root off the disk. Even with --force-unsafe-io, dpkg reserves each file's blocks and
 * starts writing it out, which makes both installing it and removing it wait for the disk.
 */
export const syncCalls: SkippedCalls = {
  fsync: { number: 74, errno: 0 },
  fdatasync: { number: 75, errno: 0 },
  sync_file_range: { number: 277, errno: 0 },
  fallocate: { number: 285, errno: constants.errno.EOPNOTSUPP },
};

/** A seccomp program. */
export function callFilter(skipped: SkippedCalls): Buffer {
  const calls = Object.values(skipped);
  return Buffer.concat([
    instruction(load, architectureOffset),
    instruction(jumpIfEqual, amd64, 1 + 2 * calls.length),
    instruction(load, numberOffset),
    ...calls.flatMap(({ number, errno }) => [
      instruction(jumpIfEqual, number, 1),
      instruction(giveBack, answerWith | errno),
    ]),
    instruction(giveBack, allow),
  ]);
}

function instruction(code: number, operand: number, skipIfFalse = 0): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeUInt16LE(code, 0);
  bytes.writeUInt8(skipIfFalse, 3);
  bytes.writeUInt32LE(operand, 4);
  return bytes;
}
