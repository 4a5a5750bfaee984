// Finds AMD GPU code in files: code objects, and the libraries and bundles that hold them.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { execaSync } from "execa";

/** EF_AMDGPU_MACH, from LLVM's guide to the AMDGPU back end. */
export const machineNumbers: Record<string, number> = {
  gfx803: 0x2a,
  gfx900: 0x2c,
  gfx906: 0x2f,
  gfx908: 0x30,
  gfx90a: 0x3f,
  gfx1010: 0x33,
  gfx1030: 0x36,
  gfx1100: 0x41,
  gfx1151: 0x4a,
  gfx1201: 0x4e,
};

/** A library may be larger than a buffer can be. */
type Source = { size: number; read: (offset: number, length: number) => Buffer };
export type Code = { target: string; bytes: Buffer };

function* placesOf(source: Source, mark: string): Generator<number> {
  const step = 1 << 24;
  for (let start = 0; start < source.size; start += step) {
    const chunk = source.read(start, step + mark.length - 1);
    for (let at = chunk.indexOf(mark); at >= 0; at = chunk.indexOf(mark, at + 1)) yield start + at;
  }
}

function* codeOfElf(source: Source, start: number, targets: string[]): Generator<Code> {
  const [amdgpu, executable, sectionBytes] = [224, 4, 64];
  const header = source.read(start, 64);
  const target = targets.find((name) => machineNumbers[name] === header[48]);
  if (!target || header.length < 64 || header.readUInt16LE(18) !== amdgpu) return;
  const sections = source.read(start + Number(header.readBigUInt64LE(40)), sectionBytes * header.readUInt16LE(60));
  for (let at = 0; at + sectionBytes <= sections.length; at += sectionBytes) {
    const field = (offset: number) => Number(sections.readBigUInt64LE(at + offset));
    if (field(8) & executable) yield { target, bytes: source.read(start + field(24), field(32)) };
  }
}

/** clang's compressed bundle: versions 2 and 3, with Zstandard. */
function unpackBundle(source: Source, start: number): Source | undefined {
  const header = source.read(start, 32);
  const version = header.length === 32 && header.readUInt16LE(6) === 1 ? header.readUInt16LE(4) : 0;
  if (version !== 2 && version !== 3) return undefined;
  const [headerBytes, total] = version === 2 ? [24, header.readUInt32LE(8)] : [32, Number(header.readBigUInt64LE(8))];
  const input = source.read(start + headerBytes, total - headerBytes);
  const { stdout } = execaSync("zstd", ["--decompress"], { input, encoding: "buffer", maxBuffer: 2 ** 31 });
  return { size: stdout.length, read: (offset, length) => Buffer.from(stdout.subarray(offset, offset + length)) };
}

function* codeIn(source: Source, targets: string[]): Generator<Code> {
  for (const start of placesOf(source, "\x7fELF\x02\x01\x01")) yield* codeOfElf(source, start, targets);
  for (const start of placesOf(source, "CCOB")) {
    const bundle = unpackBundle(source, start);
    if (bundle) yield* codeIn(bundle, targets);
  }
}

export function* codeInFile(path: string, targets: string[]): Generator<Code> {
  const file = openSync(path, "r");
  const { size } = fstatSync(file);
  const read = (offset: number, length: number) => {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - offset)));
    return buffer.subarray(0, buffer.length && readSync(file, buffer, 0, buffer.length, offset));
  };
  try {
    yield* codeIn({ size, read }, targets);
  } finally {
    closeSync(file);
  }
}
