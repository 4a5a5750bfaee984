// What each atomic computes, under each of its spellings.
import { floatBits, high, localWord, low, testInstructions } from "./one-instruction.ts";

const nan = 0x7fc00000;
const [one, two, minusZero] = [1, 2, -0].map(floatBits);
const oneDouble = [0, 0x3ff00000];
const twoDouble = [0, 0x40000000];

/** A row is the name, what memory holds, the data and what memory holds afterwards. */
function inGlobalMemory(returning, rows) {
  return rows.map(([name, old, data, fresh]) => {
    const registers = (first, value) => (value.length ? `v[${first}:${first + value.length - 1}]` : `v${first}`);
    const base = name.startsWith("flat") ? "" : ", off";
    return {
      code: `${name} ${registers(8, old)}, v[0:1], ${registers(4, data)}${base} ${returning}`,
      why: `${old} with ${data}`,
      given: { v0: [low(16), high(16)], m16: old, v4: data },
      active: [3],
      changes: { m16: fresh, v8: old },
    };
  });
}

/** As above, with two lists of data where the instruction has two operands. */
function inLocalMemory(rows) {
  return rows.map(([name, old, data, fresh]) => {
    const registers = (first) => (old.length ? `v[${first}:${first + 1}]` : `v${first}`);
    return {
      code: `${name} ${registers(8)}, v0, ${data.map((_, index) => registers(4 + 2 * index)).join(", ")} offset:8`,
      why: `${old} with ${data}`,
      given: { v0: 8, l16: old, v4: data[0], v6: data[1] },
      active: [3],
      changes: { l16: fresh, v8: old },
    };
  });
}

testInstructions("gfx803", [
  ...inGlobalMemory("glc", [
    ["flat_atomic_swap", 5, 7, 7],
    ["flat_atomic_cmpswap", 5, [7, 5], 7],
    ["flat_atomic_cmpswap", 5, [5, 7], 5],
    ["flat_atomic_add", -1, 3, 2],
    ["flat_atomic_sub", 1, 3, -2],
    ["flat_atomic_smin", 1, -1, -1],
    ["flat_atomic_umin", -1, 1, 1],
    ["flat_atomic_smax", -1, 1, 1],
    ["flat_atomic_umax", 1, -1, -1],
    ["flat_atomic_and", 6, 3, 2],
    ["flat_atomic_or", 6, 3, 7],
    ["flat_atomic_xor", 6, 3, 5],
    ["flat_atomic_inc", 4, 5, 5],
    ["flat_atomic_inc", 5, 5, 0],
    ["flat_atomic_dec", 5, 5, 4],
    ["flat_atomic_dec", 0, 5, 5],
    ["flat_atomic_dec", 6, 3, 3],
    ["flat_atomic_add_x2", [-1, 1], [1, 1], [0, 3]],
    ["flat_atomic_smin_x2", [0, 1], [1, -1], [1, -1]],
    ["flat_atomic_cmpswap_x2", [1, 2], [7, 8, 1, 2], [7, 8]],
    ["flat_atomic_cmpswap_x2", [1, 2], [7, 8, 1, 3], [1, 2]],
  ]),
  ...inLocalMemory([
    ["ds_rsub_rtn_u32", 1, [5], 4],
    ["ds_mskor_rtn_b32", 0xff, [0x0f, 0x101], 0x1f1],
    ["ds_cmpst_rtn_b32", 5, [5, 7], 7],
    ["ds_cmpst_rtn_f32", minusZero, [0, one], one],
    ["ds_cmpst_rtn_f32", nan, [nan, one], nan],
    ["ds_wrap_rtn_b32", 2, [3, 10], 12],
    ["ds_wrap_rtn_b32", 3, [3, 10], 0],
    ["ds_add_rtn_f32", one, [one], two],
    ["ds_min_rtn_f32", nan, [one], one],
    ["ds_max_rtn_f32", one, [nan], one],
    ["ds_min_rtn_f32", 0, [minusZero], minusZero],
    ["ds_max_rtn_f64", oneDouble, [twoDouble], twoDouble],
    ["ds_max_rtn_i64", [0, -1], [[0, 1]], [0, 1]],
    ["ds_condxchg32_rtn_b64", [1, 2], [[0x80000007, 9]], [7, 2]],
  ]),
  {
    code: "ds_wrxchg2_rtn_b32 v[8:9], v0, v4, v6 offset0:2 offset1:1",
    given: { v0: 0, v4: 1, v6: 2 },
    active: [0],
    changes: { l4: [2, 1], v8: [localWord(8), localWord(4)] },
  },
  { code: "ds_add_src2_u32 v0 offset:32767", given: { v0: 8, l4: [3, 4] }, active: [0], changes: { l8: 7 } },
  {
    code: "ds_add_rtn_u32 v0, v0, v4",
    why: "lanes take turns",
    given: { v0: 8, v4: 2, l8: 0 },
    changes: { l8: 128, v0: (lane) => 2 * lane },
  },
  {
    code: "buffer_atomic_add v4, v0, s[0:3], 0 offen glc",
    why: "out of range gives 0",
    given: { s0: [low(0), high(0), 8, 4 << 15], v0: (lane) => 4 * lane, v4: 1, m0: [10, 20] },
    changes: { m0: [11, 21], v4: (lane) => [10, 20][lane] ?? 0 },
  },
  {
    code: "buffer_atomic_add v4, off, s[0:3], 0 offset:4",
    why: "without glc the register stays",
    given: { s0: [low(0), high(0), 8, 4 << 15], v4: 1, m4: 0 },
    changes: { m4: 64 },
  },
]);

testInstructions("gfx90a", [
  ...inGlobalMemory("glc", [
    ["global_atomic_add_f32", one, one, two],
    ["global_atomic_add_f32", 1, 1, 0],
    ["global_atomic_pk_add_f16", 0x3c004000, 0x3c004000, 0x40004400],
    ["global_atomic_add_f64", oneDouble, oneDouble, twoDouble],
    ["flat_atomic_min_f64", twoDouble, oneDouble, oneDouble],
  ]),
  {
    code: "s_atomic_cmpswap s[4:5], s[0:1], 0x10 glc",
    given: { s0: [low(0), high(0)], s4: [7, 5], m16: 5 },
    changes: { s4: 5, m16: 7 },
  },
]);

testInstructions(
  "gfx1030",
  inGlobalMemory("glc", [
    ["global_atomic_csub", 3, 5, 0],
    ["global_atomic_fmax", one, two, two],
    ["global_atomic_fmin_x2", twoDouble, oneDouble, oneDouble],
    ["global_atomic_fcmpswap", 0, [one, minusZero], one],
  ]),
);

testInstructions("gfx1100", [
  ...inGlobalMemory("glc", [
    ["global_atomic_min_i32", 1, -1, -1],
    ["global_atomic_add_f32", 1, 1, 2],
    ["global_atomic_csub_u32", 5, 3, 2],
  ]),
  ...inLocalMemory([
    ["ds_cmpstore_rtn_b32", 5, [7, 5], 7],
    ["ds_storexchg_rtn_b64", [1, 2], [[3, 4]], [3, 4]],
  ]),
]);

testInstructions("gfx1201", [
  ...inGlobalMemory("th:TH_ATOMIC_RETURN scope:SCOPE_DEV", [
    ["global_atomic_cond_sub_u32", 3, 5, 3],
    ["global_atomic_sub_clamp_u32", 3, 5, 0],
    ["global_atomic_max_num_f32", nan, one, one],
    ["global_atomic_pk_add_bf16", 0x3f804000, 0x3f804000, 0x40004080],
  ]),
  ...inLocalMemory([["ds_min_num_rtn_f32", two, [one], one]]),
]);
