/* What the scalar instructions on integers and bits compute. Those on floats use the vector unit's table. */
#include "core/bits.h"
#include "scalar/scalar.h"

static u64 low_ones(u32 count) { return count >= 64 ? UINT64_MAX : (1ULL << count) - 1; }

static i64 signed_field(i64 value, u32 count) {
  return !count ? 0 : count >= 64 ? value : (i64)((u64)value << (64 - count)) >> (64 - count);
}

/* Makes each group of `from` bits into one of `to` bits, which are all set if any of it was. */
static u64 regroup(u64 value, int from, int to) {
  u64 result = 0;
  for (int group = 0; group < 64 / MAX(from, to); group++)
    if (BITS(value, group * from, from)) result |= low_ones(to) << group * to;
  return result;
}

#define OVERFLOWS(exact) ((exact) != (i32)result)
#define CARRIES(exact) ((exact) > UINT32_MAX)
/* For equal sources, the newer manuals set SCC, and the older ones clear it. */
#define MAXIMUM_PICKS_FIRST(x, y) (target.generation >= 11 ? (x) >= (y) : (x) > (y))

SCALAR(mov_b32, "u:u", a, SCC)
SCALAR(mov_b64, "U:U", A, SCC)
SCALAR_ALIAS(movk_i32, "u:k", mov_b32)
SCALAR_ACTION(cmov_b32, "u:u", if (SCC) SET_RESULT(A))
SCALAR_ALIAS(cmov_b64, "U:U", cmov_b32)
SCALAR_ALIAS(cmovk_i32, "u:k", cmov_b32)
SCALAR(cselect_b32, "u:uu", SCC ? a : b, SCC)
SCALAR(cselect_b64, "U:UU", SCC ? A : B, SCC)

SCALAR(add_u32, "u:uu", a + b, CARRIES((u64)a + b))
SCALAR(sub_u32, "u:uu", a - b, b > a)
SCALAR(addc_u32, "u:uu", a + b + SCC, CARRIES((u64)a + b + SCC))
SCALAR(subb_u32, "u:uu", a - b - SCC, (u64)b + SCC > a)
SCALAR(add_i32, "u:uu", a + b, OVERFLOWS((i64)ia + ib))
SCALAR(sub_i32, "u:uu", a - b, OVERFLOWS((i64)ia - ib))
SCALAR_ALIAS(addk_i32, "u:+k", add_i32)
SCALAR(add_u64, "U:UU", A + B, SCC)
SCALAR(sub_u64, "U:UU", A - B, SCC)
SCALAR(lshl1_add_u32, "u:uu", a * 2 + b, CARRIES(a * 2ULL + b))
SCALAR(lshl2_add_u32, "u:uu", a * 4 + b, CARRIES(a * 4ULL + b))
SCALAR(lshl3_add_u32, "u:uu", a * 8 + b, CARRIES(a * 8ULL + b))
SCALAR(lshl4_add_u32, "u:uu", a * 16 + b, CARRIES(a * 16ULL + b))
SCALAR(mul_i32, "u:uu", a * b, SCC)
SCALAR_ALIAS(mulk_i32, "u:+k", mul_i32)
SCALAR(mul_u64, "U:UU", A * B, SCC)
SCALAR(mul_hi_u32, "u:uu", (u64)a * b >> 32, SCC)
SCALAR(mul_hi_i32, "u:uu", (i64)ia * ib >> 32, SCC)
SCALAR(abs_i32, "u:u", ia < 0 ? -a : a, NONZERO)
SCALAR(absdiff_i32, "u:uu", (i32)(a - b) < 0 ? b - a : a - b, NONZERO)
SCALAR(min_i32, "u:uu", MIN(ia, ib), ia < ib)
SCALAR(min_u32, "u:uu", MIN(a, b), a < b)
SCALAR(max_i32, "u:uu", MAX(ia, ib), MAXIMUM_PICKS_FIRST(ia, ib))
SCALAR(max_u32, "u:uu", MAX(a, b), MAXIMUM_PICKS_FIRST(a, b))

/* Each also has forms that combine a source with EXEC, and keep the old EXEC (saveexec) or the new (wrexec). */
#define ON_EXEC(name, types, value, kept)                                                                       \
  SCALAR_ACTION(name, types, Operand exec = {OPERAND_SGPR, is_wide(types[0]) ? 2 : 1, EXEC};                    \
                u64 x = A, y = read_scalar(wave, &exec); write_scalar(wave, &exec, value);                      \
                u64 result = read_scalar(wave, &exec); SCC = NONZERO; SET_RESULT(kept))
#define SAVING_EXEC(name, value) \
  ON_EXEC(name##_saveexec_b32, "u:u", value, y) ON_EXEC(name##_saveexec_b64, "U:U", value, y)
#define WRITING_EXEC(name, value) \
  ON_EXEC(name##_wrexec_b32, "u:u", value, result) ON_EXEC(name##_wrexec_b64, "U:U", value, result)
#define LOGIC(name, value)                                               \
  SCALAR(name##_b32, "u:uu", ({ u64 x = A, y = B; value; }), NONZERO)    \
  SCALAR(name##_b64, "U:UU", ({ u64 x = A, y = B; value; }), NONZERO)    \
  SAVING_EXEC(name, value)

LOGIC(and, x & y)
LOGIC(or, x | y)
LOGIC(xor, x ^ y)
LOGIC(andn2, x & ~y)
LOGIC(orn2, x | ~y)
LOGIC(nand, ~(x & y))
LOGIC(nor, ~(x | y))
LOGIC(xnor, ~(x ^ y))
SAVING_EXEC(andn1, ~x & y)
SAVING_EXEC(orn1, ~x | y)
WRITING_EXEC(andn1, ~x & y)
WRITING_EXEC(andn2, x & ~y)
SCALAR(not_b32, "u:u", ~a, NONZERO)
SCALAR(not_b64, "U:U", ~A, NONZERO)

SCALAR(lshl_b32, "u:uu", a << (b & 31), NONZERO)
SCALAR(lshl_b64, "U:Uu", A << (b & 63), NONZERO)
SCALAR(lshr_b32, "u:uu", a >> (b & 31), NONZERO)
SCALAR(lshr_b64, "U:Uu", A >> (b & 63), NONZERO)
SCALAR(ashr_i32, "u:uu", ia >> (b & 31), NONZERO)
SCALAR(ashr_i64, "I:Iu", (i64)A >> (b & 63), NONZERO)
SCALAR(bfm_b32, "u:uu", low_ones(a & 31) << (b & 31), SCC)
SCALAR(bfm_b64, "U:uu", low_ones(a & 63) << (b & 63), SCC)
SCALAR(bfe_u32, "u:uu", a >> (b & 31) & low_ones(BITS(b, 16, 7)), NONZERO)
SCALAR(bfe_u64, "U:Uu", A >> (b & 63) & low_ones(BITS(b, 16, 7)), NONZERO)
SCALAR(bfe_i32, "u:uu", signed_field(ia >> (b & 31), BITS(b, 16, 7)), NONZERO)
SCALAR(bfe_i64, "I:Iu", signed_field((i64)A >> (b & 63), BITS(b, 16, 7)), NONZERO)
SCALAR(sext_i32_i8, "u:u", (i8)a, SCC)
SCALAR(sext_i32_i16, "u:u", (i16)a, SCC)
SCALAR(pack_ll_b32_b16, "u:uu", (u16)a | b << 16, SCC)
SCALAR(pack_lh_b32_b16, "u:uu", (u16)a | (b & 0xffff0000), SCC)
SCALAR(pack_hl_b32_b16, "u:uu", a >> 16 | b << 16, SCC)
SCALAR(pack_hh_b32_b16, "u:uu", a >> 16 | (b & 0xffff0000), SCC)
SCALAR(bitset0_b32, "u:u", read_scalar(wave, &plan->result) & ~(1u << (a & 31)), SCC)
SCALAR(bitset0_b64, "U:u", read_scalar(wave, &plan->result) & ~(1ULL << (a & 63)), SCC)
SCALAR(bitset1_b32, "u:u", read_scalar(wave, &plan->result) | 1u << (a & 31), SCC)
SCALAR(bitset1_b64, "U:u", read_scalar(wave, &plan->result) | 1ULL << (a & 63), SCC)

SCALAR(brev_b32, "u:u", reverse_bits(a), SCC)
SCALAR(brev_b64, "U:U", join_words(reverse_bits(A >> 32), reverse_bits(a)), SCC)
SCALAR(bcnt0_i32_b32, "u:u", count_ones(~a), NONZERO)
SCALAR(bcnt0_i32_b64, "u:U", count_ones(~a) + count_ones(~A >> 32), NONZERO)
SCALAR(bcnt1_i32_b32, "u:u", count_ones(a), NONZERO)
SCALAR(bcnt1_i32_b64, "u:U", count_ones(a) + count_ones(A >> 32), NONZERO)
SCALAR(ff0_i32_b32, "u:u", lowest_one(~a), SCC)
SCALAR(ff0_i32_b64, "u:U", lowest_one(~A), SCC)
SCALAR(ff1_i32_b32, "u:u", lowest_one(a), SCC)
SCALAR(ff1_i32_b64, "u:U", lowest_one(A), SCC)
SCALAR(flbit_i32_b32, "u:u", leading_zeros(a, 32), SCC)
SCALAR(flbit_i32_b64, "u:U", leading_zeros(A, 64), SCC)
SCALAR(flbit_i32, "u:u", leading_signs(ia, 32), SCC)
SCALAR(flbit_i32_i64, "u:I", leading_signs(A, 64), SCC)
SCALAR(wqm_b32, "u:u", regroup(a, 4, 4), NONZERO)
SCALAR(wqm_b64, "U:U", regroup(A, 4, 4), NONZERO)
SCALAR(quadmask_b32, "u:u", regroup(a, 4, 1), NONZERO)
SCALAR(quadmask_b64, "U:U", regroup(A, 4, 1), NONZERO)
SCALAR(bitreplicate_b64_b32, "U:u", regroup(a, 1, 2), SCC)

#define COMPARISON(test, operator)                               \
  SCALAR_ACTION(cmp_##test##_i32, "-:uu", SCC = ia operator ib)  \
  SCALAR_ACTION(cmp_##test##_u32, "-:uu", SCC = a operator b)    \
  SCALAR_ALIAS(cmpk_##test##_i32, "-:+k", cmp_##test##_i32)      \
  SCALAR_ALIAS(cmpk_##test##_u32, "-:+K", cmp_##test##_u32)

COMPARISON(eq, ==)
COMPARISON(lg, !=)
COMPARISON(gt, >)
COMPARISON(ge, >=)
COMPARISON(lt, <)
COMPARISON(le, <=)
SCALAR_ACTION(cmp_eq_u64, "-:UU", SCC = A == B)
SCALAR_ACTION(cmp_lg_u64, "-:UU", SCC = A != B)
SCALAR_ACTION(bitcmp0_b32, "-:uu", SCC = !BITS(a, b & 31, 1))
SCALAR_ACTION(bitcmp1_b32, "-:uu", SCC = BITS(a, b & 31, 1))
SCALAR_ACTION(bitcmp0_b64, "-:Uu", SCC = !BITS(A, b & 63, 1))
SCALAR_ACTION(bitcmp1_b64, "-:Uu", SCC = BITS(A, b & 63, 1))

/* M0 moves the registers. Out of range, a source is s0 and a result is dropped. */
static void move_relative(Wave *wave, const ScalarPlan *plan, u32 source_step, u32 result_step) {
  Operand source = plan->a, result = plan->result;
  if (source.kind == OPERAND_SGPR && source_step)
    source.index = (u64)source.index + source_step < VCC ? source.index + source_step : 0;
  if (result_step) result.index = (u64)result.index + result_step < VCC ? result.index + result_step : DISCARDED;
  write_scalar(wave, &result, read_scalar(wave, &source));
}

SCALAR_ACTION(movrels_b32, "u:u", move_relative(wave, plan, wave->sgpr[M0], 0))
SCALAR_ALIAS(movrels_b64, "U:U", movrels_b32)
SCALAR_ACTION(movreld_b32, "u:u", move_relative(wave, plan, 0, wave->sgpr[M0]))
SCALAR_ALIAS(movreld_b64, "U:U", movreld_b32)
SCALAR_ACTION(movrelsd_2_b32, "u:u",
              move_relative(wave, plan, BITS(wave->sgpr[M0], 0, 10), BITS(wave->sgpr[M0], 16, 10)))
