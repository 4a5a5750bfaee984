import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { repository, temporaryFolder } from "../support/gpuenv.ts";

async function edit(script, name, ...parts) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, Buffer.concat(parts.map((part) => Buffer.from(part, "latin1"))));
  const result = await execa("perl", [join(repository, "images/hip", script)], { input: `${path}\n`, reject: false });
  return { ...result, bytes: readFileSync(path) };
}

// How a WGM8 kernel renumbers its work-group (s2, s3). s51 counts the columns and s53 the full blocks of eight rows;
// s54 counts the rows that are left, and s55 is its reciprocal.
const stockWords = `
  bebf00ff 10000001 7e00023f d2860001 00000700 7e7a0501 d2850001 00000700 7e780501 8fbc9f3c
  923d883c 80bd3d03 923d333d 803d023d bf09353c bebf0237 853e8836 7e00023f d2860001 00007b00
  7e060501 d2850001 00007b00 7e040501 8f829f02 92033e02 8083033d 923c883c 80033c03
`;
const stock = Buffer.from(stockWords.replace(/\s/g, ""), "hex").swap32();
const elf = "\x7fELF";
const mend = (...parts) => edit("mend-tensile-gfx803.pl", "TensileLibrary_gfx803.co", ...parts);

// By the opcodes of the GCN 3 manual's SOP2 format.
const operations = {
  0: (x, y) => x + y,
  1: (x, y) => x - y,
  10: (x, y, condition) => (condition ? x : y),
  12: (x, y) => x & y,
  28: (x, y) => x << y,
  30: (x, y) => x >>> y,
  36: Math.imul,
};

/** Runs scalar code, and throws at any other instruction. */
function execute(code, registers) {
  let condition;
  const words = Array.from({ length: code.length / 4 }, (_, index) => code.readUInt32LE(4 * index));
  const next = () => words.shift();
  while (words.length > 0) {
    const word = next();
    const [x, y] = [word & 255, (word >> 8) & 255].map((n) => (n === 255 ? next() : n >= 128 ? n - 128 : registers[n]));
    if (word >>> 16 === 0xbf09) condition = x >= y;
    else {
      registers[(word >> 16) & 127] = operations[(word >>> 23) - 256](x, y, condition) >>> 0;
      condition = undefined;
    }
  }
  return registers;
}

describe("the mend of gfx803's kernels", () => {
  it("renumbers work-groups as the stock code means to, in scalar registers alone", async () => {
    const code = (await mend(elf, stock, "Cijk_A_WGM8.kd")).bytes.subarray(4, 4 + stock.length);
    const reciprocal = (n) => Math.floor(2 ** 31 / n) + 1;
    for (const columns of [1, 3, 64, 8191, 65_537, 30_000_001]) {
      for (const rows of [1, 5, 8, 9, 23, 65_535]) {
        const [full, left] = [Math.floor(rows / 8), rows % 8 || 8];
        for (const [x, y] of [0, columns >> 1, columns - 1].flatMap((x) =>
          [0, rows >> 1, rows - 1].map((y) => [x, y]),
        )) {
          const after = execute(code, { 2: x, 3: y, 51: columns, 53: full, 54: left, 55: reciprocal(left) });
          const [serial, height] = [(y % 8) * columns + x, y >> 3 < full ? 8 : left];
          expect([after[2], after[3]]).toEqual([Math.floor(serial / height), (y & ~7) + (serial % height)]);
        }
      }
    }
  });

  it("leaves kernels that keep their numbers, and data that only begins alike", async () => {
    const parts = [elf, stock.subarray(0, 8), "Cijk_A_WGM1.kd".padEnd(200)];
    const { exitCode, bytes } = await mend(...parts);
    expect([exitCode, bytes.subarray(4, 12), bytes.length]).toEqual([0, stock.subarray(0, 8), 212]);
  });

  it.each([
    ["other code", [elf, Buffer.from(stock).fill(0, 40, 41), "Cijk_A_WGM8.kd"], "has 1 kernels .* fits 0"],
    ["a kernel too many", [elf, stock, "Cijk_A_WGM8.kd\0Cijk_B_WGM16.kd"], "has 2 kernels .* fits 1"],
    ["compressed code", ["CCOB"], "not a plain code object"],
  ])("stops the build at %s, rather than pass it unmended", async (_, parts, message) => {
    const { exitCode, stderr } = await mend(...parts);
    expect(exitCode).not.toBe(0);
    expect(stderr).toMatch(new RegExp(`${message}.*wrong products on gfx803.*gpuenv.lock`, "s"));
  });
});

describe("the choice of kernels without atomics", () => {
  const condition = (type) => `\x82\xa4type${String.fromCharCode(0xa0 + type.length)}${type}\xa5value\xc2`;
  const table = (...types) => `\x93${types.map(condition).join("")}`;
  const avoid = (text) => edit("avoid-atomic-kernels.pl", "TensileLibrary.dat", text);

  it("makes that condition false, and no other", async () => {
    const { bytes } = await avoid(table("DeterministicMode", "StochasticRounding", "DeterministicMode"));
    expect(bytes.toString("latin1")).toBe(table("FalsePred", "StochasticRounding", "FalsePred"));
  });

  it("stops the build at tables of another form", async () => {
    const { exitCode, stderr } = await avoid("- type: DeterministicMode\n");
    expect([exitCode === 0, stderr]).toEqual([false, expect.stringContaining("cannot mend them for gfx803")]);
  });
});
