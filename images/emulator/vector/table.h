/* How the rows of the vector unit's table are written. vector/plan.h explains their types. */
#pragma once
#include "core/bits.h"
#include "core/floats.h"
#include "core/table.h"
#include "vector/plan.h"
#include "vector/rows.h"

/*
 * `value` and `flag` are expressions for one lane. They see the sources as a, b and c (32 bits), ia (signed),
 * fa (f32), A (64 bits) and da (f64); the lane's bit of the mask as `bit`; and `lane`, `mask` and `mode`.
 */
#define KERNEL(attributes, name, types, value, flag)                                                               \
  attributes static u64 kernel_##name(u32 *result, const u32 *first, const u32 *second, const u32 *third, u64 mask, \
                                      const Wave *wave) {                                                          \
    const u32 mode UNUSED = wave->mode, generation UNUSED = target.generation;                                     \
    u64 flags = 0;                                                                                                 \
    for (size_t base = 0, lanes = wave->lanes; base < lanes; base += 32) {                                         \
      u32 mask_word = mask >> base, flag_word = 0;                                                                 \
      _Pragma("GCC ivdep") for (size_t i = 0; i < 32; i++) {                                                       \
        const size_t lane = base + i;                                                                              \
        const u32 bit UNUSED = (mask_word & lane_bits[i]) != 0;                                                    \
        LANE_SOURCE(first, a, A);                                                                                  \
        LANE_SOURCE(second, b, B);                                                                                 \
        LANE_SOURCE(third, c, C);                                                                                  \
        flag_word |= -(u32)(flag) & lane_bits[i];                                                                  \
        const __auto_type exact = (value);                                                                         \
        const bool is_single = types[0] == 'f' || types[0] == 'F' || types[0] == 'h';                              \
        const u64 bits = is_single ? float_bits(exact) : types[0] == 'd' ? double_bits(exact) : (u64)exact;        \
        if (types[0] != '-') result[lane] = bits;                                                                  \
        if (types[0] == 'U' || types[0] == 'I' || types[0] == 'd') result[MOST_LANES + lane] = bits >> 32;         \
      }                                                                                                            \
      flags |= (u64)flag_word << base;                                                                             \
    }                                                                                                              \
    return flags;                                                                                                  \
  }                                                                                                                \
  SAME(name, types, name)

#define UNUSED __attribute__((unused))
#define LANE_SOURCE(row, x, X)                                   \
  const u32 x UNUSED = row[lane];                                \
  const i32 i##x UNUSED = x;                                     \
  const float f##x UNUSED = float_of(x);                         \
  const u64 X UNUSED = join_words(x, row[MOST_LANES + lane]);    \
  const double d##x UNUSED = double_of(X)

/* An instruction that uses another's kernel. */
#define SAME(name, types, other) \
  TABLE_ROW(vector_operations, VectorOperation, name) = {"v_" #name, types, kernel_##other};

/* Common instructions get code for each kind of processor. A rare one is built once, which keeps the build short. */
#define COMMON(name, types, value) KERNEL(FOR_EACH_PROCESSOR, name, types, value, false)
#define RARE(name, types, value) KERNEL(, name, types, value, false)
#define FLAGGED(name, types, value, flag) KERNEL(FOR_EACH_PROCESSOR, name, types, value, flag)

/* As the cards convert: toward zero, with saturation, and 0 for a NaN. */
INLINE i32 saturated(double value, double low, double high) { return value != value ? 0 : CLAMP(value, low, high); }
