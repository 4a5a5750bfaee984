// Where flat, global and scratch instructions look. The expected values follow AMD's ISA manuals.
import { describe } from "vitest";
import {
  address,
  high,
  localWord,
  low,
  memoryWord,
  oneLane,
  pages,
  testInstructions,
  vgprWord,
  words,
  written,
} from "./one-instruction.ts";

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
