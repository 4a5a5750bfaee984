// Local memory, and exchanges between lanes. The expected values follow AMD's ISA manuals.
import { describe } from "vitest";
import { localWord, testInstructions, vgprWord, words, written } from "./one-instruction.ts";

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
    { code: "ds_append v4 offset:12", given: { M0: 64, l12: 5 }, active: [1, 2, 17, 31], changes: { v4: 5, l12: 9 } },
    { code: "ds_consume v4", given: { M0: 0xffffffff, l0: 100 }, changes: { v4: 100, l0: 36 } },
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
