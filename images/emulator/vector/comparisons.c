/* Comparisons, classes, and the least and greatest of floats. */
#include "vector/table.h"

/* The setting is the set of relations that pass. */
INLINE u32 passes(u32 relations, bool less, bool equal, bool greater) {
  return (relations & (less ? 1 : equal ? 2 : greater ? 4 : 8)) != 0;
}

#define COMPARISON(name, types, x, y) FLAGGED(cmp_##name, types, 0, passes(mask, (x) < (y), (x) == (y), (x) > (y)))

COMPARISON(u32, "-c:uu", a, b)
COMPARISON(i32, "-c:uu", ia, ib)
COMPARISON(f32, "-c:ff", fa, fb)
COMPARISON(u64, "-c:UU", A, B)
COMPARISON(i64, "-c:II", (i64)A, (i64)B)
COMPARISON(f64, "-c:dd", da, db)
SAME(cmp_u16, "-c:ww", cmp_u32)
SAME(cmp_i16, "-c:ss", cmp_i32)
SAME(cmp_f16, "-c:hh", cmp_f32)

/* The classes are signalling and quiet NaN, and then from -infinity to +infinity: normal, denormal and zero. */
INLINE u32 is_of_class(u32 high, u32 low, u32 exponent_bits, u32 classes) {
  u32 magnitude = (high & 0x7fffffff) | (low != 0), normal = 1u << (31 - exponent_bits), infinity = (1u << 31) - normal;
  u32 size = (magnitude != 0) + (magnitude >= normal) + (magnitude >= infinity);
  u32 class = magnitude > infinity ? (magnitude & normal / 2) != 0 : high >> 31 ? 5 - size : 6 + size;
  return classes >> class & 1;
}

FLAGGED(cmp_class_f32, "-c:fu", 0, is_of_class(a, 0, 8, b))
KERNEL(, cmp_class_f16, "-c:Hw", 0, is_of_class(a << 16, 0, 5, b))
KERNEL(, cmp_class_f64, "-c:du", 0, is_of_class(A >> 32, a, 11, b))

/*
 * These work on bits, so that -0 is below +0 and NaNs keep their kind. `number` prefers a number to a NaN, but in
 * IEEE mode not to a signalling one; `strict` always prefers the NaN. gfx8 passes denormals on in every mode.
 */
#define DEFINE_CHOICES(width, Bits, Signed, infinity, quiet, denormals)                                                \
  INLINE bool is_nan_##width(Bits x) { return x << 1 >> 1 > infinity; }                                                \
  INLINE Bits ordered_##width(Bits x, Bits y, bool greater, u32 mode, u32 generation) {                                \
    const Bits magnitude = ~(Bits)0 >> 1, kept = generation == 8 || (~mode & (denormals)) == 0 ? ~0ULL : ~magnitude; \
    x &= x & infinity ? x : kept;                                                                                      \
    y &= y & infinity ? y : kept;                                                                                      \
    Signed x_rank = (Signed)x < 0 ? x ^ magnitude : x, y_rank = (Signed)y < 0 ? y ^ magnitude : y;                     \
    return (x_rank > y_rank) == greater ? x : y;                                                                       \
  }                                                                                                                    \
  INLINE Bits number_##width(Bits x, Bits y, bool greater, u32 mode, u32 generation) {                                 \
    bool x_nan = is_nan_##width(x), y_nan = is_nan_##width(y);                                                         \
    Bits signals = mode & MODE_IEEE ? quiet : 0;                                                                       \
    Bits chosen = ordered_##width(x_nan ? y : x, y_nan ? x : y, greater, mode, generation);                            \
    chosen = x_nan & y_nan ? x | quiet : chosen;                                                                       \
    chosen = y_nan & ((~y & signals) != 0) ? y | quiet : chosen;                                                       \
    return x_nan & ((~x & signals) != 0) ? x | quiet : chosen;                                                         \
  }                                                                                                                    \
  INLINE Bits strict_##width(Bits x, Bits y, bool greater, u32 mode, u32 generation) {                                 \
    return is_nan_##width(x)   ? x | quiet                                                                             \
           : is_nan_##width(y) ? y | quiet                                                                             \
                               : ordered_##width(x, y, greater, mode, generation);                                     \
  }

DEFINE_CHOICES(32, u32, i32, 0x7f800000, 1 << 22, MODE_SINGLE_DENORMALS_IN | MODE_SINGLE_DENORMALS_OUT)
DEFINE_CHOICES(64, u64, i64, 0x7ffULL << 52, 1ULL << 51, MODE_DOUBLE_DENORMALS_IN | MODE_DOUBLE_DENORMALS_OUT)

#define LEAST(rule, x, y) rule(x, y, false, mode, generation)
#define GREATEST(rule, x, y) rule(x, y, true, mode, generation)
#define OF_TWO(kind, name, value) kind(name##_f32, "f:ff", float_of(value)) SAME(name##_f16, "h:hh", name##_f32)
#define OF_THREE(kind, name, value) kind(name##_f32, "f:fff", float_of(value)) SAME(name##_f16, "h:hhh", name##_f32)
#define EXTREMES(kind, min, max, rule)                                \
  OF_TWO(kind, min, LEAST(rule##_32, a, b))                           \
  OF_TWO(kind, max, GREATEST(rule##_32, a, b))                        \
  OF_THREE(RARE, min##3, LEAST(rule##_32, LEAST(rule##_32, a, b), c))       \
  OF_THREE(RARE, max##3, GREATEST(rule##_32, GREATEST(rule##_32, a, b), c)) \
  OF_THREE(RARE, min##max, GREATEST(rule##_32, LEAST(rule##_32, a, b), c))  \
  OF_THREE(RARE, max##min, LEAST(rule##_32, GREATEST(rule##_32, a, b), c))  \
  RARE(min##_f64, "d:dd", double_of(LEAST(rule##_64, A, B)))          \
  RARE(max##_f64, "d:dd", double_of(GREATEST(rule##_64, A, B)))

EXTREMES(COMMON, min, max, number)
EXTREMES(RARE, minimum, maximum, strict)

INLINE u32 median(u32 x, u32 y, u32 z, u32 mode, u32 generation) {
  u32 low = LEAST(number_32, x, y);
  if (is_nan_32(x) | is_nan_32(y) | is_nan_32(z)) return LEAST(number_32, low, z);
  return GREATEST(ordered_32, low, LEAST(ordered_32, GREATEST(ordered_32, x, y), z));
}

OF_THREE(RARE, med3, median(a, b, c, mode, generation))
