/* Instructions that sum over the elements within a register: dot products, differences and averages. */
#include "vector/small-floats.h"
#include "vector/table.h"

INLINE i32 element(u32 word, u32 index, u32 bits, bool is_signed) {
  u32 sign = (u32)is_signed << (bits - 1);
  return ((word >> index * bits & ((1u << bits) - 1)) ^ sign) - sign;
}

/* `signs` has a bit for each source that is signed. Elements of up to 8 bits cannot overflow it. */
INLINE i32 dot(u32 x, u32 y, u32 bits, u32 signs) {
  i32 sum = 0;
#pragma GCC unroll 8
  for (u32 i = 0; i < 32 / bits; i++) sum += element(x, i, bits, signs & 1) * element(y, i, bits, signs & 2);
  return sum;
}

INLINE i64 dot16(u32 x, u32 y, bool is_signed) {
  return (i64)element(x, 0, 16, is_signed) * element(y, 0, 16, is_signed) +
         (i64)element(x, 1, 16, is_signed) * element(y, 1, 16, is_signed);
}

#define SIGNED_SUM(kind, name, types, sum) \
  kind(name, types, (u32)(sum) + c) RARE(name##_clamp, types, CLAMP((i64)(sum) + ic, INT32_MIN, INT32_MAX))
#define UNSIGNED_SUM(kind, name, types, sum) \
  kind(name, types, (u32)(sum) + c) RARE(name##_clamp, types, MIN((i64)(sum) + c, UINT32_MAX))

SIGNED_SUM(RARE, dot2_i32_i16, "u:PPu", dot16(a, b, true))
SIGNED_SUM(COMMON, dot4_i32_i8, "u:uuu", dot(a, b, 8, 3))
SIGNED_SUM(RARE, dot8_i32_i4, "u:uuu", dot(a, b, 4, 3))
SIGNED_SUM(COMMON, dot4_i32_iu8, "u:uuu", dot(a, b, 8, mask))
SIGNED_SUM(RARE, dot8_i32_iu4, "u:uuu", dot(a, b, 4, mask))
UNSIGNED_SUM(RARE, dot2_u32_u16, "u:PPu", dot16(a, b, false))
UNSIGNED_SUM(RARE, dot4_u32_u8, "u:uuu", dot(a, b, 8, 0))
UNSIGNED_SUM(RARE, dot8_u32_u4, "u:uuu", dot(a, b, 4, 0))
SAME(dot2c_i32_i16, "u:PP+", dot2_i32_i16)
SAME(dot4c_i32_i8, "u:uu+", dot4_i32_i8)
SAME(dot8c_i32_i4, "u:uu+", dot8_i32_i4)

/* The manuals do not say how these round. Here the sum is formed in f64, and then rounded. */
#define PRODUCT(first, second, shift) ((double)first(a >> (shift)) * second(b >> (shift)))
#define DOT2(element) (PRODUCT(element, element, 0) + PRODUCT(element, element, 16))
#define DOT4(first, second) \
  (PRODUCT(first, second, 0) + PRODUCT(first, second, 8) + PRODUCT(first, second, 16) + PRODUCT(first, second, 24))

COMMON(dot2_f32_f16, "f:ppf", DOT2(half_of) + fc)
SAME(dot2c_f32_f16, "f:pp+", dot2_f32_f16)
SAME(dot2_f16_f16, "h:pph", dot2_f32_f16)
RARE(dot2_f32_bf16, "f:qqf", DOT2(bf16_of) + fc)
SAME(dot2c_f32_bf16, "f:qq+", dot2_f32_bf16)
RARE(dot2_bf16_bf16, "b:qqb", bf16_bits(DOT2(bf16_of) + bf16_of(c)))
RARE(dot4_f32_fp8_fp8, "f:uuf", DOT4(fp8_of, fp8_of) + fc)
RARE(dot4_f32_fp8_bf8, "f:uuf", DOT4(fp8_of, bf8_of) + fc)
RARE(dot4_f32_bf8_fp8, "f:uuf", DOT4(bf8_of, fp8_of) + fc)
RARE(dot4_f32_bf8_bf8, "f:uuf", DOT4(bf8_of, bf8_of) + fc)

/* A masked sum leaves out the elements whose reference is 0. */
static u32 differences(u32 value, u32 reference, u32 bits, bool masked) {
  u32 sum = 0;
  for (u32 shift = 0; shift < 32; shift += bits) {
    u32 x = BITS(value, shift, bits), y = BITS(reference, shift, bits);
    if (y || !masked) sum += DISTANCE(x, y);
  }
  return sum;
}

UNSIGNED_SUM(RARE, sad_u8, "u:uuu", differences(a, b, 8, false))
UNSIGNED_SUM(RARE, sad_hi_u8, "u:uuu", differences(a, b, 8, false) << 16)
UNSIGNED_SUM(RARE, sad_u16, "u:uuu", differences(a, b, 16, false))
UNSIGNED_SUM(RARE, sad_u32, "u:uuu", DISTANCE(a, b))
UNSIGNED_SUM(RARE, msad_u8, "u:uuu", differences(a, b, 8, true))

/* Four sums, each over a window that starts one byte later. */
static u64 sliding_differences(u64 value, u32 reference, u64 sums, bool masked, bool clamped) {
  u64 result = 0;
  for (int i = 0; i < 4; i++) {
    u32 sum = differences(value >> 8 * i, reference, 8, masked) + BITS(sums, 16 * i, 16);
    result |= (u64)(u16)(clamped ? MIN(sum, UINT16_MAX) : sum) << 16 * i;
  }
  return result;
}

RARE(qsad_pk_u16_u8, "U:UuU", sliding_differences(A, b, C, false, false))
RARE(qsad_pk_u16_u8_clamp, "U:UuU", sliding_differences(A, b, C, false, true))
RARE(mqsad_pk_u16_u8, "U:UuU", sliding_differences(A, b, C, true, false))
RARE(mqsad_pk_u16_u8_clamp, "U:UuU", sliding_differences(A, b, C, true, true))

static u64 kernel_mqsad_u32_u8(u32 *result, const u32 *first, const u32 *second, const u32 *third, u64 mask,
                               const Wave *wave) {
  for (u32 lane = 0; lane < wave->lanes; lane++) {
    u64 value = join_words(first[lane], first[MOST_LANES + lane]);
    u32 sums[4];
    for (int i = 0; i < 4; i++)
      sums[i] = differences(value >> 8 * i, second[lane], 8, true) + third[i * MOST_LANES + lane];
    for (int i = 0; i < 4; i++) result[i * MOST_LANES + lane] = sums[i];
  }
  return 0;
}
SAME(mqsad_u32_u8, "Q:UuQ", mqsad_u32_u8)

#define AVERAGE(shift) ((BITS(a, shift, 8) + BITS(b, shift, 8) + BITS(c, shift, 1)) >> 1 << (shift))
RARE(lerp_u8, "u:uuu", AVERAGE(0) | AVERAGE(8) | AVERAGE(16) | AVERAGE(24))
