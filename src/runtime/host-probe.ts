import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { getSystemErrorName } from "node:util";
import { Failure, systemCode } from "../base/errors.ts";
import type { Store } from "../store/store.ts";

// A host forbids namespaces or tracing through sysctls, AppArmor, SELinux or seccomp, so only a try tells. Node.js
// cannot make these calls, and nothing has been downloaded yet: so gpuenv writes a program of a few instructions.

export interface SystemCall {
  name: string;
  /** On x86-64. */
  number: number;
  argument: number;
}

/** Why the host refuses the calls, if it does. It throws where the store cannot hold programs at all. */
export function refusalOf(calls: SystemCall[], store: Store): string | undefined {
  const file = store.scratchPath();
  writeFileSync(file, executable(machineCode(calls)), { mode: 0o700 });
  const { error, status, signal } = spawnSync(file, { stdio: "ignore", env: {} });
  if (systemCode(error) === "EACCES") throw storeRunsNothing(store);
  if (error) throw error;
  return status === 0 ? undefined : `${calls[0]?.name} gives ${signal ?? getSystemErrorName(-Number(status))}`;
}

function storeRunsNothing({ root }: Store): Failure {
  return new Failure("store-noexec", `programs may not run from the store ${root}, as on a noexec mount`, {
    hint: "set GPUENV_HOME to a folder from which they may",
  });
}

/** Makes each call, and exits with the error number of the first that fails. */
function machineCode(calls: SystemCall[]): Buffer {
  const word = (value: number): number[] => [...new Uint8Array(Uint32Array.of(value).buffer)];
  const call = (number: number): number[] => [0xb8, ...word(number), 0x0f, 0x05]; // mov eax, number; syscall
  const exit = call(60);
  const steps = calls.flatMap(({ number, argument }) => [
    ...[0xbf, ...word(argument)], // mov edi, argument
    ...call(number),
    ...[0x89, 0xc7, 0xf7, 0xdf], // mov edi, eax; neg edi
    ...[0x74, exit.length, ...exit], // jz over the exit
  ]);
  return Buffer.from([...steps, ...[0x31, 0xff], ...exit]); // xor edi, edi
}

/** An ELF file with one segment, which needs no loader. */
function executable(code: Buffer): Buffer {
  const [fileHeaderSize, segmentHeaderSize, address] = [64, 56, 0x400000];
  const headers = Buffer.alloc(fileHeaderSize + segmentHeaderSize);
  const size = headers.length + code.length;
  headers.write("\x7fELF\x02\x01\x01", "latin1");
  const fields = {
    type: [16, 2],
    machine: [18, 62],
    version: [20, 1],
    entry: [24, address + headers.length],
    segmentsOffset: [32, fileHeaderSize],
    fileHeaderSize: [52, fileHeaderSize],
    segmentHeaderSize: [54, segmentHeaderSize],
    segmentCount: [56, 1],
    segmentType: [64, 1],
    segmentFlags: [68, 5],
    segmentAddress: [80, address],
    sizeInFile: [96, size],
    sizeInMemory: [104, size],
  } as const;
  // In rising order, so that a short field's spare bytes are written over by the next.
  for (const [offset, value] of Object.values(fields)) headers.writeUInt32LE(value, offset);
  return Buffer.concat([headers, code]);
}
