// Formats and image instructions that OpenCL does not reach, or reaches without a rule for the last bit.
import { describe } from "vitest";
import { floatBits, high, low, memoryAddress, memoryWord, testInstructions } from "./one-instruction.ts";

const reals = (...values) => values.map(floatBits);
const oneLane = (code, why, given, changes) => ({ code, why, given, changes, active: [0] });
const inOrder = 0xfac;
const [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, , FLOAT, , SRGB] = Array(10).keys();

describe("formatted buffers", () => {
  const buffer = (flags, records = 64) => [low(0), high(0), records, flags];
  const split = (layout, kind, selectors = inOrder) => buffer(selectors | (kind << 12) | (layout << 15));
  const load = (why, s0, m0, v4) => oneLane("buffer_load_format_xyzw v[4:7], off, s[0:3], 0", why, { s0, m0 }, { v4 });
  const store = (why, s0, v4, m0) =>
    oneLane("buffer_store_format_xyzw v[4:7], off, s[0:3], 0", why, { s0, v4 }, { m0 });
  const halves = { s0: split(10, SINT), m0: 0x04fd02ff };

  testInstructions("gfx900", [
    load("the lowest SNORM is -1 twice", split(10, SNORM), 0x7f008180, reals(-1, -1, 0, 1)),
    load("scaled", split(10, SSCALED), 0x7f008180, reals(-128, -127, 0, 127)),
    load("two bits of alpha", split(9, USCALED), 0xbff00801, reals(1, 2, 1023, 2)),
    load(
      "floats of 11 and 10 bits",
      split(6, FLOAT, 0x3ac),
      0x3c0 | (0x400 << 11) | (0x1c0 << 22),
      reals(1, 2, 0.5, 1),
    ),
    load("out of range, with a constant alpha", buffer(0x204 | (UINT << 12) | (4 << 15), 3), 5, [0, 0, 0, 1]),
    store("NaN is 0, and halves round to even", split(10, UNORM), reals(Number.NaN, -1, 0.5, 9), 0xff800000),
    store("integers saturate", split(10, SINT), [-129, 128, -1, 5], 0x05ff7f80),
    store("BGRA", split(10, UINT, 0xf2e), [1, 2, 3, 256], 0xff010203),
    store("small floats have no sign", split(6, FLOAT), reals(-1, 2, 0.5, 0), (0x400 << 11) | (0x1c0 << 22)),
    oneLane(
      "buffer_load_format_d16_xyz v[4:5], off, s[0:3], 0",
      "packed",
      { ...halves, v5: 0 },
      { v4: [0x2ffff, 0xfffd] },
    ),
    oneLane("buffer_load_format_d16_hi_x v4, off, s[0:3], 0", "", { ...halves, v4: 7 }, { v4: 0xffff0007 }),
    oneLane(
      "tbuffer_load_format_xyzw v[4:7], off, s[0:3], 0 format:[BUF_DATA_FORMAT_16_16,BUF_NUM_FORMAT_FLOAT]",
      "the instruction's format wins",
      { s0: split(10, UINT, 0), m0: 0xc0003c00 },
      { v4: reals(1, -2, 0, 1) },
    ),
  ]);
  testInstructions("gfx803", [
    oneLane("buffer_load_format_x off, s[0:3], 0 lds", "into local memory", { ...halves, M0: 8 }, { l8: -1 }),
    oneLane("buffer_load_format_d16_xy v[4:5], off, s[0:3], 0", "a register for each half", halves, {
      v4: [0xffff, 2],
    }),
  ]);
  for (const [target, number] of Object.entries({ gfx1030: 61, gfx1100: 47, gfx1201: 47 }))
    testInstructions(target, [
      oneLane(
        "buffer_load_format_xy v[4:5], off, s[0:3], s8",
        `8_8_8_8_SINT is ${number}`,
        { s0: buffer(inOrder | (number << 12) | (3 << 28)), m0: 0x02ff },
        { v4: [-1, 2] },
      ),
      oneLane(
        "tbuffer_store_format_xy v[4:5], off, s[0:3], s8 format:[BUF_FMT_16_16_UNORM]",
        "",
        { s0: buffer(3 << 28), v4: reals(1, 0) },
        { m0: 0xffff },
      ),
    ]);
});

describe("images", () => {
  const base = (offset = 0) => (memoryAddress + offset) / 256;
  /** A gfx9 image of 4 by 4 words, unless told otherwise. */
  function image({ layout = 4, kind = FLOAT, type = 9, tiling = 0, pitch = 4, levels = 1, layers = [0, 0], at = 0 }) {
    const last = levels - 1;
    return [
      base(at),
      (layout << 20) | (kind << 26),
      3 | (3 << 14),
      (layout === 4 ? 0x204 : inOrder) | (last << 16) | (tiling << 20) | (type << 28),
      layers[1] | ((pitch - 1) << 13),
      layers[0] | (last << 28),
    ];
  }
  const sampler = ({ mode = 2, flags = 0, linear = 0, mips = 0, border = 0 }) => [
    mode | (mode << 3) | flags,
    0xfff << 12,
    (linear << 20) | (linear << 22) | (mips << 26),
    border << 30,
  ];
  const inTexels = 1 << 15;
  const counting = reals(...Array(21).keys());
  const sample = (name, why, settings, v0, result, { s0 = image({}), more = "" } = {}) =>
    oneLane(
      `image_sample${name} v8, v[0:${v0.length - 1}], s[0:7], s[8:11] dmask:0x1${more}`,
      why,
      { s0, s8: sampler(settings), m0: counting, v0 },
      { v8: floatBits(result) },
    );
  // Level 2 holds 0, level 1 counts from 1 to 4, and level 0 from 5 to 20.
  const withLevels = { s0: image({ tiling: 9, levels: 3 }) };
  const load = (why, s0, v0, v8, name = "", more = "") =>
    oneLane(`image_load${name} v8, v[0:${v0.length - 1}], s[0:7] dmask:0x1${more}`, why, { s0, v0 }, { v8 });
  const texel = (why, layout, kind, m0, v8, name = "") =>
    oneLane(
      `image_load${name} v[8:11], v[0:1], s[0:7] dmask:0xf`,
      why,
      { s0: image({ layout, kind }), v0: [0, 0], m0 },
      { v8 },
    );

  testInstructions("gfx900", [
    load("rows lie a pitch apart", image({ pitch: 64 }), [3, 2], memoryWord(524)),
    load("outside", image({}), [4, 0], 0),
    load("negative", image({}), [0, -1], 0),
    load("no image", [0], [0, 0], 0),
    load("a view of some layers", image({ type: 13, layers: [2, 3] }), [0, 0, 1], memoryWord(192), "", " da"),
    load("beyond the view", image({ type: 13, layers: [2, 3] }), [0, 0, 2], 0, "", " da"),
    load("the base's bank swizzle is no offset", image({ tiling: 25, at: 0x1300 }), [0, 0], memoryWord(0x1000)),
    load("beyond the last level", withLevels.s0, [0, 0, 3], 0, "_mip"),
    oneLane("image_load v8, v0, s[0:7] dmask:0x1 a16", "", { s0: image({}), v0: 0x20001 }, { v8: memoryWord(36) }),
    texel("sRGB leaves alpha linear", 10, SRGB, 0x33ff0000, reals(0, 0, 1, 0.2)),
    texel("a shared exponent", 34, FLOAT, 256 | (1 << 9) | (16 << 27), reals(1, 1 / 256, 0, 1)),
    texel("unconverted", 10, UNORM, 0x80010203, [0x80010203, 0, 0, 0], "_pck"),
    oneLane(
      "image_store v[8:9], v[0:1], s[0:7] dmask:0xa",
      "channels that are left out are 0",
      { s0: image({ layout: 10, kind: UINT }), v0: [1, 0], v8: [7, 9] },
      { m4: 0x09000700 },
    ),
    oneLane("image_store v8, v[0:1], s[0:7] dmask:0x1", "outside", { s0: image({}), v0: [4, 0] }, {}),
    oneLane(
      "image_atomic_cmpswap v[8:9], v[0:1], s[0:7] dmask:0x3 glc",
      "",
      { s0: image({ kind: UINT }), v0: [1, 1], v8: [7, 5], m20: 5 },
      { v8: 5, m20: 7 },
    ),
    oneLane(
      "image_atomic_add v[8:9], v[0:1], s[0:7] dmask:0x3",
      "64 bits",
      { s0: image({ layout: 11, kind: UINT }), v0: [1, 0], v8: [1, 0], m8: [-1, 0] },
      { m8: [0, 1] },
    ),
    oneLane("image_get_resinfo v[8:11], v0, s[0:7] dmask:0xf", "", { ...withLevels, v0: 1 }, { v8: [2, 2, 1, 3] }),

    sample("_lz", "places round to 1/256", { flags: inTexels }, reals(0.999, 0), 1),
    sample("_lz", "unless the sampler truncates", { flags: inTexels | (1 << 27) }, reals(0.999, 0), 0),
    sample("_lz", "weights have 8 bits", { flags: inTexels, linear: 1 }, reals(0.8, 0.5), 77 / 256),
    sample("_lz", "a NaN is 0", {}, reals(Number.NaN, 0.3), 4),
    sample("_lz", "infinity", {}, reals(Infinity, -Infinity), 3),
    sample("_lz", "mirrored once", { mode: 3, flags: inTexels }, reals(-1.5, 0), 1),
    sample("_lz", "a white border", { mode: 6, border: 2 }, reals(2, 0), 1),
    sample("_lz", "the greatest of four", { linear: 1, flags: 2 << 29 }, reals(0.5, 0.5), 10),
    sample("_lz_o", "", { flags: inTexels }, [0x023f, ...reals(2, 0)], 9),
    sample("_c_lz", "less", { linear: 1, flags: 1 << 12 }, reals(9.5, 0.5, 0.5), 0.25),
    sample("_l", "the nearest level", { mips: 1 }, reals(0.9, 0.1, 1.4), 2, withLevels),
    sample("_l", "between levels", { mips: 2 }, reals(0, 0, 1.25), 0.75, withLevels),
    sample("_d", "two texels a step", { mips: 2 }, reals(0.5, 0, 0, 0.25, 0, 0.9), 3, withLevels),
    oneLane(
      "image_gather4_lz v[8:11], v[0:1], s[0:7], s[8:11] dmask:0x1",
      "",
      { s0: image({}), s8: sampler({}), m0: counting, v0: reals(0.5, 0.5) },
      { v8: reals(9, 10, 6, 5) },
    ),
    oneLane(
      "image_sample_lz v8, v0, s[0:7], s[8:11] dmask:0x9 a16 d16",
      "",
      { s0: image({}), s8: sampler({}), m0: counting, v0: 0x00003800 },
      { v8: 0x3c004000 },
    ),

    ...[
      [image({ layout: 35, kind: UNORM }), /unsupported: the texel format with layout 35/],
      [image({ type: 14 }), /unsupported: a multisampled image/],
      [image({ at: 0x100000 }), /fault: a read of 4 bytes at 0x2000ff000/],
    ].map(([s0, stops]) => ({
      code: "image_load v8, v[0:1], s[0:7] dmask:0x1",
      why: `${stops}`,
      given: { s0, v0: [0, 0] },
      stops,
    })),
  ]);

  const rdna = (format, word4) => [base(), format | (3 << 30), 3 << 14, 0x204 | (9 << 28), word4];
  const scattered = (why, s0, offset) =>
    oneLane(
      "image_load v8, [v5, v2], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D",
      why,
      { s0, v5: 1, v2: 3 },
      { v8: memoryWord(offset) },
    );
  testInstructions("gfx1010", [
    scattered("rows are multiples of 256 bytes", rdna(22 << 20, 0), 772),
    scattered("two smaller levels come first", [...rdna(22 << 20, 0), 2 << 4], 768 + 772),
  ]);
  testInstructions("gfx1030", [scattered("a wider pitch", rdna(22 << 20, 127), 1540)]);
  testInstructions("gfx1201", [scattered("rows are multiples of 128 bytes", rdna(22 << 17, 0), 388)]);
});
