// Where buffer and scalar instructions look. The expected values follow AMD's ISA manuals.
import { describe } from "vitest";
import {
  address,
  high,
  low,
  memoryWord,
  oneLane,
  pages,
  testInstructions,
  vgprWord,
  words,
  written,
} from "./one-instruction.ts";

describe("buffers", () => {
  const descriptor = (records, flags, { stride = 0, swizzle = 0 } = {}) => [
    low(0),
    high(0) | (stride << 16) | (swizzle << 30),
    records,
    flags,
  ];
  const dwords = 4 << 15;
  const rdna = (check) => (20 << 12) | (check << 28);
  const upTo = (end, offset) => (offset < end ? memoryWord(offset) : 0);
  const indexed = "buffer_load_dword v4, v[0:1], s[0:3], 0 idxen offen";

  const raw = (flags, count) => [
    {
      code: "buffer_load_dwordx2 v[4:5], v0, s[0:3], s4 offen offset:4",
      why: "each word is checked, with the scalar offset",
      given: { s0: descriptor(42, flags), s4: 16, v0: (lane) => 4 * lane },
      changes: { v4: (lane) => [upTo(40, 20 + 4 * lane), upTo(40, 24 + 4 * lane)] },
    },
    {
      code: "buffer_store_dword v4, v0, s[0:3], 0 offen",
      why: "stores beyond the end are dropped",
      given: { s0: descriptor(8, flags), v0: (lane) => (lane === 5 ? -4 : 4 * lane) },
      changes: written("m", 2, (lane) => [[4 * lane, vgprWord(4, lane)]]),
    },
    {
      code: "buffer_store_dword v4, v0, s[0:3], 0 offen",
      why: "the last word is in range",
      given: { s0: descriptor(4 * count, flags), v0: (lane) => 4 * lane },
      changes: written("m", count, (lane) => [[4 * lane, vgprWord(4, lane)]]),
    },
    { code: "buffer_load_dword v4, off, s[0:3], 0", why: "a null descriptor", changes: { v4: 0 } },
  ];

  const privateMemory = (flags, swizzle, lanes) => ({
    code: "buffer_load_dwordx2 v[4:5], v0, s[0:3], s4 offen offset:12",
    why: "private memory, with a negative register",
    given: { s0: descriptor(-1, flags | (1 << 23), { swizzle }), s4: 1024, v0: -4 },
    changes: { v4: (lane) => [2, 3].map((word) => memoryWord(1024 + 4 * (lanes * word + lane))) },
  });

  const byRecord = (why, s0, isInside) => ({
    code: indexed,
    why,
    given: { s0, v0: (lane) => [lane >> 2, 4 * (lane % 4)] },
    changes: { v4: (lane) => (isInside(lane >> 2, 4 * (lane % 4)) ? memoryWord(8 * (lane >> 2) + 4 * (lane % 4)) : 0) },
  });

  testInstructions("gfx803", [
    ...raw(dwords, 64),
    privateMemory((3 << 21) | (1 << 19), 2, 64),
    byRecord("the size is in bytes", descriptor(24, dwords, { stride: 8 }), (index, offset) => 8 * index + offset < 24),
    {
      code: indexed,
      why: "swizzled, in elements of 8 bytes and runs of 8 records",
      given: { s0: descriptor(20, dwords | (2 << 19), { stride: 16, swizzle: 2 }), v0: (lane) => [lane, 12] },
      changes: { v4: (lane) => (lane < 20 ? memoryWord((lane >> 3) * 128 + 64 + (lane % 8) * 8 + 4) : 0) },
    },
    {
      code: "buffer_load_dword v0, s[0:3], 0 offen offset:8 lds",
      given: { s0: descriptor(16, dwords), v0: (lane) => 4 * lane, M0: 256 },
      active: [0, 1, 2],
      changes: { l264: [memoryWord(8), memoryWord(12), 0] },
    },
  ]);
  testInstructions("gfx900", [
    ...raw(dwords, 64),
    privateMemory(3 << 21, 2, 64),
    byRecord("the size is in records", descriptor(3, dwords, { stride: 8 }), (index) => index < 3),
  ]);
  for (const [target, swizzle] of Object.entries({ gfx1010: 2, gfx1100: 1 }))
    testInstructions(target, [
      ...raw(rdna(3), 32),
      privateMemory(rdna(3) | (2 << 21), swizzle, 32),
      byRecord("check 0", descriptor(3, rdna(0), { stride: 8 }), (index, offset) => index < 3 && offset < 8),
      byRecord("check 1", descriptor(3, rdna(1), { stride: 8 }), (index) => index < 3),
      byRecord("check 2", descriptor(1, rdna(2), { stride: 8 }), () => true),
    ]);
  testInstructions("gfx1201", [
    oneLane(
      "buffer_load_b32 v4, v0, s[0:3], null offen",
      { s0: descriptor(4096, rdna(3), { stride: 0x3fff, swizzle: 3 }), v0: 40 },
      { v4: memoryWord(40) },
      "without an index nothing is swizzled",
    ),
    oneLane(
      "buffer_load_b32 v4, v0, s[0:3], null idxen offset:65536",
      { s0: descriptor(9, rdna(1) | (2 << 18), { stride: 8 }), v0: 2 },
      { v4: memoryWord(65536 + 128) },
      "the stride is scaled",
    ),
  ]);

  describe("scalar", () => {
    testInstructions("gfx900", [
      oneLane("s_load_dwordx16 s[16:31], s[0:1], 0x13", { s0: address(0) }, { s16: words(16, memoryWord, 16) }),
      oneLane("s_load_dwordx2 s[0:1], s[0:1], -0x8", { s0: address(16) }, { s0: words(2, memoryWord, 8) }),
      oneLane("s_load_dword s8, s[0:1], s4 offset:0x8", { s0: address(0), s4: 4096 }, { s8: memoryWord(4104) }),
      oneLane(
        "s_load_dwordx4 s[8:11], s[0:1], 0x0",
        { s0: address(pages.next - 8) },
        { s8: words(4, memoryWord, pages.next - 8) },
        "in two buffers",
      ),
      oneLane(
        "s_buffer_load_dwordx4 s[8:11], s[0:3], 0x8",
        { s0: descriptor(18, dwords), s8: [1, 1, 1, 1] },
        { s8: [memoryWord(8), memoryWord(12), 0, 0] },
      ),
      oneLane("s_buffer_store_dwordx2 s[8:9], s[0:3], 0x8", { s0: descriptor(12, dwords), s8: [1, 2] }, { m8: 1 }),
      oneLane("s_scratch_load_dword s8, s[0:1], s4", { s0: address(0), s4: 2 }, { s8: memoryWord(128) }),
    ]);
    testInstructions("gfx1201", [
      oneLane("s_load_i8 s8, s[0:1], 0x13", { s0: address(0) }, { s8: 0xffffffa0 }),
      oneLane("s_load_u16 s8, s[0:1], 0x12", { s0: address(0) }, { s8: 0xa000 }),
      oneLane("s_load_b96 s[8:10], s[0:1], 0x4", { s0: address(0) }, { s8: words(3, memoryWord, 4) }),
    ]);
  });
});
