// Where each kind of memory instruction looks. The expected values follow AMD's ISA manuals.
import { describe } from "vitest";
import { high, localWord, low, memoryWord, pages, testInstructions, vgprWord, written } from "./one-instruction.ts";

const address = (offset) => [low(offset), high(offset)];
const words = (count, word, offset) => Array.from({ length: count }, (_, index) => word(offset + 4 * index));
const some = [1, 2, 17, 31];

// Each pattern takes another way through the shortcuts.
const patterns = {
  "one address": () => 64,
  "consecutive words, across 4 GiB": (lane) => 0xfc0 + 4 * lane,
  "rows of 8": (lane) => (lane >> 3) * 1024 + (lane % 8) * 4,
  "one address for each 8 lanes": (lane) => (lane >> 3) * 512,
  descending: (lane) => 4096 - 16 * lane,
  "far apart": (lane) => (lane % 32) * 16000,
  "in two buffers": (lane) => pages.next - 256 + 16 * lane,
};

function inEveryPattern(load, loadedWords, store, count) {
  return Object.entries(patterns).flatMap(([why, offsetOf]) =>
    [undefined, some].flatMap((active) => {
      // An idle lane's address is never looked at.
      const given = { v0: (lane) => (active?.includes(lane) === false ? [0, 0] : address(offsetOf(lane))) };
      const stored = written("m", active ?? count, (n) => [[offsetOf(n), vgprWord(4, n)]]);
      const name = active ? `${why}, some lanes` : why;
      return [
        {
          code: load,
          why: name,
          given,
          active,
          changes: { v0: (lane) => words(loadedWords, memoryWord, offsetOf(lane)) },
        },
        { code: store, why: name, given, active, changes: stored },
      ];
    }),
  );
}

const oneLane = (code, given, changes, why = undefined) => ({ code, given, changes, why, active: [0] });

describe("flat, global and private memory", () => {
  const shared = (offset) => [offset, 0x10000];
  const own = (offset) => [offset, 0x20000];
  const at16 = { s0: address(16), v0: 0, m16: 0x8081fe7f, v4: 0x11223344 };

  testInstructions("gfx803", [
    ...inEveryPattern("flat_load_dwordx4 v[0:3], v[0:1]", 4, "flat_store_dword v[0:1], v4", 64),
    {
      code: "flat_load_dwordx2 v[4:5], v[0:1]",
      why: "FLAT_SCRATCH counts 256 bytes",
      given: { v0: own(8), flat_scratch: [64, 3] },
      changes: { v4: (lane) => [memoryWord(768 + 512 + 4 * lane), memoryWord(768 + 768 + 4 * lane)] },
    },
  ]);

  testInstructions("gfx900", [
    ...Object.entries({
      ubyte: 0x7f,
      ushort: 0xfe7f,
      sshort: 0xfffffe7f,
      ubyte_d16: 0x1122007f,
      ubyte_d16_hi: 0x007f3344,
      short_d16: 0x1122fe7f,
      short_d16_hi: 0xfe7f3344,
    }).map(([size, v4]) => ({ code: `global_load_${size} v4, v0, s[0:1]`, given: at16, changes: { v4 } })),
    ...Object.entries({ sbyte: 0xfffffffe, sbyte_d16: 0x1122fffe, sbyte_d16_hi: 0xfffe3344, dword: 0x148081fe }).map(
      ([size, v4]) => ({ code: `global_load_${size} v4, v0, s[0:1] offset:1`, given: at16, changes: { v4 } }),
    ),
    ...Object.entries({ byte: 0x8081447f, short: 0x8033447f, byte_d16_hi: 0x8081227f, short_d16_hi: 0x8011227f }).map(
      ([size, m16]) => ({ code: `global_store_${size} v0, v4, s[0:1] offset:1`, given: at16, changes: { m16 } }),
    ),
    oneLane("global_load_dword v4, v[0:1], off offset:-4096", { v0: address(4104) }, { v4: memoryWord(8) }),
    oneLane(
      "global_load_dword v4, v0, s[0:1]",
      { s0: address(-0xfffffff0), v0: 0xfffffff8 },
      { v4: memoryWord(8) },
      "the register has no sign",
    ),
    oneLane(
      "global_load_dword v4, v[0:1], off",
      { v0: address(pages.next - 2), [`m${pages.next - 4}`]: [0x44332211, 0x88776655] },
      { v4: 0x66554433 },
      "one word in two buffers",
    ),
    oneLane(
      "global_load_dword v4, v[0:1], off",
      { v0: [low(8), high(8) | 0xffff0000] },
      { v4: memoryWord(8) },
      "the top 16 bits are ignored",
    ),
    {
      code: "flat_load_dword v4, v[0:1] offset:4",
      why: "lanes in all three apertures",
      given: { v0: (lane) => [address(8), shared(8), own(8)][lane % 3], flat_scratch: address(1024) },
      changes: { v4: (lane) => [memoryWord(12), localWord(12), memoryWord(1024 + 768 + 4 * lane)][lane % 3] },
    },
    {
      code: "flat_load_dword v4, v[0:1]",
      why: "beyond local memory",
      given: { v0: (lane) => shared(4000 + 4 * lane) },
      changes: { v4: (lane) => (lane < 24 ? localWord(4000 + 4 * lane) : 0) },
    },
    {
      code: "scratch_store_dwordx2 off, v[4:5], s2 offset:-4",
      given: { s2: 8, flat_scratch: address(0) },
      changes: written("m", 64, (lane) => [0, 1].map((n) => [256 * (1 + n) + 4 * lane, vgprWord(4 + n, lane)])),
    },
    oneLane(
      "scratch_load_dword v4, v0, off",
      { v0: 3, flat_scratch: address(0), m0: 0x44332211, m256: 0x88776655 },
      { v4: 0x77665544 },
      "unaligned, so in two of the lane's words",
    ),
  ]);

  testInstructions("gfx90a", [
    oneLane("global_store_dword v0, v4, s[0:1]", { s0: address(16), v0: 0, v4: 7 }, { m16: 7 }),
  ]);

  testInstructions("gfx1030", [
    ...inEveryPattern("global_load_dwordx3 v[0:2], v[0:1], off", 3, "global_store_dword v[0:1], v4, off", 32),
    {
      code: "global_load_dword_addtid v4, s[0:1] offset:8",
      given: { s0: address(0) },
      changes: { v4: (lane) => memoryWord(8 + 4 * lane) },
    },
  ]);

  for (const target of ["gfx1100", "gfx1201"])
    testInstructions(target, [
      { code: "global_load_d16_hi_i8 v4, v0, s[0:1] offset:1", given: at16, changes: { v4: 0xfffe3344 } },
      { code: "global_store_d16_hi_b16 v0, v4, s[0:1]", given: at16, changes: { m16: 0x80811122 } },
      ...[32, 64].map((lanes) => ({
        code: "scratch_load_b64 v[4:5], v0, s2 offset:4",
        why: `${lanes} lanes`,
        lanes,
        given: { v0: (lane) => 4 * (lane % 3), s2: 8, flat_scratch: address(0) },
        changes: { v4: (lane) => [3, 4].map((word) => memoryWord(4 * (lanes * (word + (lane % 3)) + lane))) },
      })),
    ]);
});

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

describe("local memory", () => {
  const byWord = { v0: (lane) => 4 * lane };
  const pull = (pattern, sourceOf, active = undefined) => ({
    code: `ds_swizzle_b32 v4, v4 offset:${pattern}`,
    active,
    changes: { v4: (lane) => (active?.includes(sourceOf(lane)) === false ? 0 : vgprWord(4, sourceOf(lane))) },
  });
  const reversal = (code, mask) => ({
    code,
    lanes: 64,
    given: { v0: (lane) => 1024 + 4 * (63 - lane) - 8 },
    changes: { v4: (lane) => vgprWord(5, lane ^ mask) },
  });

  testInstructions("gfx803", [
    {
      code: "ds_read_b32 v4, v0",
      why: "M0 is a limit",
      given: { ...byWord, M0: 16 },
      changes: { v4: (lane) => (lane < 4 ? localWord(4 * lane) : 0) },
    },
    { code: "ds_read_b32 v4, v0", why: "the low bits are ignored", given: { v0: 7 }, changes: { v4: localWord(4) } },
    pull("swizzle(QUAD_PERM,3,3,0,1)", (lane) => (lane & ~3) + [3, 3, 0, 1][lane % 4]),
    pull("swizzle(SWAP,16)", (lane) => lane ^ 16, [1, 2, 17]),
    pull("swizzle(BROADCAST,8,5)", (lane) => (lane & ~7) + 5),
    pull(0xc020, (lane) => (lane & 32) + ((lane + 1) % 32)),
    pull(0xc420, (lane) => (lane & 32) + ((lane + 31) % 32)),
    pull(0xe000, (lane) => (lane & 32) + parseInt([...(32 + (lane % 32)).toString(2).slice(1)].reverse().join(""), 2)),
    reversal("ds_bpermute_b32 v4, v0, v5 offset:8", 63),
    {
      code: "ds_permute_b32 v4, v0, v4",
      why: "the highest lane wins, and the others get 0",
      given: { v0: (lane) => 4 * (lane >> 1) },
      changes: { v4: (lane) => (lane < 32 ? vgprWord(4, 2 * lane + 1) : 0) },
    },
  ]);

  testInstructions("gfx900", [
    { code: "ds_read_b32 v4, v0", why: "M0 is no limit", given: { v0: 8, M0: 0 }, changes: { v4: localWord(8) } },
    { code: "ds_read_b32 v4, v0", why: "unaligned", given: { v0: 7 }, changes: { v4: 0x000008b0 } },
    { code: "ds_read_b32 v4, v0 offset:24", given: { v0: -16 }, changes: { v4: localWord(8) } },
    {
      code: "ds_read2st64_b64 v[0:3], v0 offset0:3 offset1:1",
      given: { v0: (lane) => 8 * lane },
      changes: { v0: (lane) => [...words(2, localWord, 1536 + 8 * lane), ...words(2, localWord, 512 + 8 * lane)] },
    },
    {
      code: "ds_write2_b32 v0, v4, v9 offset0:255 offset1:1",
      given: byWord,
      changes: written("l", 64, (lane) => [
        [1020 + 4 * lane, vgprWord(4, lane)],
        [4 + 4 * lane, vgprWord(9, lane)],
      ]),
    },
    {
      code: "ds_write_b128 v0, v[4:7] offset:4088",
      why: "what lies beyond the group's share is dropped",
      given: { v0: (lane) => 16 * lane },
      changes: { l4088: [vgprWord(4, 0), vgprWord(5, 0)] },
    },
    { code: "ds_read_i8_d16_hi v4, v0 offset:3", given: { v0: 0, v4: 0x11223344 }, changes: { v4: 0xffb03344 } },
    { code: "ds_read_addtid_b32 v4 offset:8", given: { M0: 0x70010 }, changes: { v4: (n) => localWord(24 + 4 * n) } },
    { code: "ds_append v4 offset:4", given: { M0: 8, l12: 10 }, active: some, changes: { v4: 10, l12: 14 } },
    { code: "ds_consume v4", given: { M0: 8, l8: 100 }, changes: { v4: 100, l8: 36 } },
    { code: "ds_read_b32 v4, v0 gds", stops: /unsupported/ },
  ]);

  testInstructions("gfx1100", [
    reversal("ds_bpermute_b32 v4, v0, v5 offset:8", 31),
    {
      code: "ds_load_2addr_stride64_b32 v[4:5], v0 offset0:1 offset1:2",
      given: byWord,
      changes: { v4: (lane) => [localWord(256 + 4 * lane), localWord(512 + 4 * lane)] },
    },
  ]);
  testInstructions("gfx1201", [reversal("ds_bpermute_b32 v4, v0, v5 offset:8", 63)]);
});

describe("a stray access", () => {
  const strayLane = (offset) => ({ v0: (lane) => address(lane === 9 ? offset : 0) });
  const store = "global_store_dword v[0:1], v4, off";
  const load = "global_load_dwordx2 v[4:5], v[0:1], off";
  testInstructions("gfx900", [
    { code: load, given: { v0: [0, 0] }, stops: /fault: a read of 4 bytes at 0x0, where the card has no memory/ },
    { code: load, given: strayLane(-4), stops: /fault: a read of 4 bytes at 0x1ffffeffc, where the card has no/ },
    { code: store, given: strayLane(pages.missing), stops: /fault: a write of 4 bytes at 0x200082000, where the card/ },
    {
      code: store,
      given: strayLane(2 ** 32),
      why: "only the high word is off",
      stops: /fault: a write .* 0x2fffff000/,
    },
    { code: store, given: { v0: address(pages.readOnly) }, stops: /fault: a write .* where the card may only read/ },
    { code: load, given: { v0: address(pages.readOnly) }, changes: { v4: words(2, memoryWord, pages.readOnly) } },
    { code: store, given: { v0: address(pages.protected) }, stops: /fault: .* the program has freed or protected/ },
    { code: store, given: { v0: [0, 0] }, active: [], why: "no lane is active", changes: {} },
    { code: "s_load_dword s8, s[0:1], 0x0", given: { s0: address(pages.missing) }, stops: /fault: a read of 4 bytes/ },
    { code: "global_atomic_add v[0:1], v4, off", given: { v0: address(2) }, stops: /fault: .* not a multiple of 4/ },
    { code: "global_atomic_or v[0:1], v4, off", given: { v0: address(pages.readOnly) }, stops: /may only read/ },
    {
      code: "buffer_store_dword v4, off, s[0:3], 0",
      why: "a descriptor is no licence",
      given: { s0: [...address(pages.missing), 64, 4 << 15] },
      stops: /fault: a write of 4 bytes/,
    },
  ]);
});
